package io.mrawk.format.json;

import io.mrawk.text.Str;
import java.util.Arrays;

/**
 * The steps of a name such as {@code props.tags.2}. One key may span several steps, so that a key
 * with a dot in it needs no special spelling. A dot after a backslash is never the end of a step.
 */
public final class JsonPath {
  private static final int MOST_INDEX_DIGITS = 9;

  /** The name without its escapes. */
  private final String text;

  /** Where each step ends in the text. */
  private final int[] ends;

  /** The element that each step selects in an array, or 0. */
  private final int[] indexes;

  public JsonPath(Str name) {
    String written = name.toString();
    StringBuilder plain = new StringBuilder();
    int[] found = new int[written.length() + 1];
    int steps = 0;
    for (int at = 0; at < written.length(); at++) {
      if (written.startsWith("\\.", at) || written.startsWith("\\\\", at)) {
        at++;
      } else if (written.charAt(at) == '.') {
        found[steps++] = plain.length();
      }
      plain.append(written.charAt(at));
    }
    found[steps++] = plain.length();
    text = plain.toString();
    ends = Arrays.copyOf(found, steps);
    indexes = new int[steps];
    for (int step = 0; step < steps; step++) {
      indexes[step] = number(text.substring(start(step), ends[step]));
    }
  }

  private static int number(String step) {
    boolean isNumber = !step.isEmpty() && step.length() <= MOST_INDEX_DIGITS;
    for (int at = 0; isNumber && at < step.length(); at++) {
      isNumber = step.charAt(at) >= '0' && step.charAt(at) <= '9';
    }
    return isNumber ? Integer.parseInt(step) : 0;
  }

  private int start(int step) {
    return step == 0 ? 0 : ends[step - 1] + 1;
  }

  int steps() {
    return ends.length;
  }

  int index(int step) {
    return indexes[step];
  }

  /** The one key that the steps from {@code from} up to {@code to} spell together. */
  String key(int from, int to) {
    return text.substring(start(from), ends[to - 1]);
  }

  /** The step that follows the key, if the path has that key at {@code step}; otherwise -1. */
  int stepAfter(String key, int step) {
    int start = start(step);
    int end = start + key.length();
    for (int last = step; last < ends.length && ends[last] <= end; last++) {
      if (ends[last] == end) {
        return text.startsWith(key, start) ? last + 1 : -1;
      }
    }
    return -1;
  }
}
