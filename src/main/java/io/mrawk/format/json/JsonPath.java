package io.mrawk.format.json;

import io.mrawk.runtime.Fault;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.Bytes;
import io.mrawk.text.ExactText;
import io.mrawk.text.Str;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The steps of a name such as {@code props.tags.2}. One key may span several steps, so that a key
 * with a dot in it needs no special spelling. A dot after a backslash is never the end of a step.
 */
public final class JsonPath {
  private static final int MOST_INDEX_DIGITS = 9;

  final Str name;

  /** The name without its escapes. */
  private final Str text;

  /** Where each step ends in the text. */
  private final int[] ends;

  /** The element that each step selects in an array, or -1. */
  private final int[] indexes;

  /** The key of each step by itself. */
  private final Str[] keys;

  private final boolean mayBeJq;
  private @Nullable JsonPath ofJq;

  public JsonPath(Str name) {
    this(
        name,
        !name.isEmpty()
            && (name.at(0) == '.' || Bytes.indexOf(name.bytes, name.start, name.end, '[') >= 0));
  }

  private JsonPath(Str name, boolean mayBeJq) {
    this.name = name;
    this.mayBeJq = mayBeJq;
    ByteBuilder plain = new ByteBuilder(name.length());
    int[] found = new int[name.length() + 1];
    int steps = 0;
    for (int at = 0; at < name.length(); at++) {
      if (name.at(at) == '\\' && at + 1 < name.length() && ".\\[".indexOf(name.at(at + 1)) >= 0) {
        at++;
      } else if (name.at(at) == '.') {
        found[steps++] = plain.length();
      }
      plain.append(name.at(at));
    }
    found[steps++] = plain.length();
    text = new Str(plain.array(), 0, plain.length());
    ends = Arrays.copyOf(found, steps);
    indexes = new int[steps];
    keys = new Str[steps];
    for (int step = 0; step < steps; step++) {
      keys[step] = spelled(step, step + 1);
      indexes[step] = number(keys[step]);
    }
  }

  private static int number(Str step) {
    boolean isNumber = !step.isEmpty() && step.length() <= MOST_INDEX_DIGITS;
    for (int at = 0; isNumber && at < step.length(); at++) {
      isNumber = step.at(at) >= '0' && step.at(at) <= '9';
    }
    return isNumber ? Integer.parseInt(step.toString()) : -1;
  }

  int steps() {
    return ends.length;
  }

  int index(int step) {
    return indexes[step];
  }

  /** The one key that the steps from {@code from} up to {@code to} spell together. */
  Str key(int from, int to) {
    return to == from + 1 ? keys[from] : spelled(from, to);
  }

  private Str spelled(int from, int to) {
    return text.slice(from == 0 ? 0 : ends[from - 1] + 1, ends[to - 1]);
  }

  /**
   * The path that jq means by this name, as by {@code .tags[0]}; null if it is not spelt as jq's
   * are. It is tried only if the record has no key that is spelt so.
   */
  @Nullable JsonPath inJqSpelling() {
    if (mayBeJq && ofJq == null) {
      ofJq = new JsonPath(translated(), false);
    }
    return ofJq;
  }

  @SuppressWarnings("JdkObsolete") // Java 8's matcher takes no StringBuilder.
  private Str translated() {
    String path = ExactText.decode(name);
    if (Pattern.compile("(?<!\\\\)\\[(-\\d+|-?\\d*:-?\\d*|)]").matcher(path).find()) {
      throw new Fault(
          "the path \""
              + name
              + "\" is jq's; name one element, counting from 1, as in $\"tags.1\" or $(\"tags.\" i)");
    }
    Matcher step =
        Pattern.compile("\\.?(?<!\\\\)\\[(?:(\\d{1,9})|\"([^\"]*)\")]|\\.\"([^\"]*)\"")
            .matcher(path);
    StringBuffer ours = new StringBuffer();
    while (step.find()) {
      String key = step.group(2) == null ? step.group(3) : step.group(2);
      String own =
          key == null
              ? Integer.toString(Integer.parseInt(step.group(1)) + 1)
              : key.replace(".", "\\.");
      step.appendReplacement(ours, Matcher.quoteReplacement("." + own));
    }
    return ExactText.encode(step.appendTail(ours).toString().replaceFirst("^\\.", ""));
  }
}
