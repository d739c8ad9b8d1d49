package io.mrawk.runtime;

import io.mrawk.text.Str;
import io.mrawk.text.Utf8;
import java.util.Arrays;

/**
 * Where the characters of one array of UTF-8 lie. It serves every string that is a slice of the
 * array, so growing a string or eating it from the front counts nothing twice. It does not hold the
 * array, and so does not keep it alive.
 */
final class CharacterIndex {
  /** Bytes from one mark to the next. */
  private static final int STEP = 32;

  /** A string or a move of up to this many steps needs no marks. */
  private static final int FEW_STEPS = 8;

  private static final int[] ORIGIN = {0};

  /** For each step, where a character starts in its first bytes, and how many precede that. */
  private int[] offsets = ORIGIN;

  private int[] counts = ORIGIN;
  private int marks = 1;

  /** The length of all the strings that have been counted. */
  private long counted;

  // The string that was last asked about, and one known place within it.
  private int start;
  private int end;
  private int length;
  private int position;
  private int offset;

  /** Makes the other methods speak of this slice of the array. */
  CharacterIndex select(Str text) {
    if (text.start != start || text.end != end) {
      boolean hasGrown =
          text.start == start && text.end > end && !Utf8.isContinuation(text.bytes[end]);
      length = (hasGrown ? length : 0) + count(text.bytes, hasGrown ? end : text.start, text.end);
      start = text.start;
      end = text.end;
      position = 0;
      offset = start;
    }
    return this;
  }

  int length() {
    return length;
  }

  /** The index in the array of the character that has {@code wanted} others before it. */
  int seek(byte[] bytes, int wanted) {
    if (wanted >= length) {
      return end;
    }
    if (length == end - start) {
      return start + wanted;
    }
    if (Math.abs(wanted - position) > FEW_STEPS) {
      jumpBefore(bytes, wanted);
    }
    for (; position > wanted; position--) {
      offset = Utf8.previous(bytes, start, offset);
    }
    offset = Utf8.advance(bytes, offset, end, wanted - position);
    position = wanted;
    return offset;
  }

  private void jumpBefore(byte[] bytes, int wanted) {
    position = 0;
    offset = start;
    if (end - start > FEW_STEPS * STEP) {
      markThrough(bytes, lastMark(end));
      int first = firstMark(start);
      int beforeStart = counts[first] - Utf8.count(bytes, start, offsets[first]);
      int found = Arrays.binarySearch(counts, first, lastMark(end) + 1, beforeStart + wanted);
      int mark = found >= 0 ? found : -found - 2;
      if (mark >= first) {
        position = counts[mark] - beforeStart;
        offset = offsets[mark];
      }
    }
  }

  private int count(byte[] bytes, int from, int to) {
    // Marks pay off only once the array's bytes are being counted over again.
    counted += to - from;
    if (to - from <= FEW_STEPS * STEP || counted <= 2L * bytes.length) {
      return Utf8.count(bytes, from, to);
    }
    int first = firstMark(from);
    int last = lastMark(to);
    markThrough(bytes, last);
    return Utf8.count(bytes, from, offsets[first])
        + counts[last]
        - counts[first]
        + Utf8.count(bytes, offsets[last], to);
  }

  private static int firstMark(int from) {
    return from / STEP + 1;
  }

  /** It lies well before the end, since the bytes past a string may yet change. */
  private static int lastMark(int to) {
    return to / STEP - 1;
  }

  private void markThrough(byte[] bytes, int last) {
    if (last >= offsets.length) {
      int capacity = Math.min(Math.max(last + 1, 2 * offsets.length), bytes.length / STEP);
      offsets = Arrays.copyOf(offsets, capacity);
      counts = Arrays.copyOf(counts, capacity);
    }
    for (; marks <= last; marks++) {
      int at = marks * STEP;
      // A character has at most three bytes after its first.
      for (int most = at + 3; at < most && Utf8.isContinuation(bytes[at]); ) {
        at++;
      }
      offsets[marks] = at;
      counts[marks] = counts[marks - 1] + Utf8.count(bytes, offsets[marks - 1], at);
    }
  }
}
