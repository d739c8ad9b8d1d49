package io.mrawk.runtime;

import io.mrawk.text.Bytes;
import io.mrawk.text.Str;
import io.mrawk.text.Utf8;

/**
 * Turns character positions into byte positions for one run. It remembers its place in the last few
 * long strings, so that a loop over a string's characters stays linear.
 */
public final class Characters {
  /** Up to this many bytes, scanning afresh beats looking for a cursor. */
  private static final int SHORT = 48;

  private static final int CURSORS = 4;

  private final boolean utf8;
  private final Cursor[] cursors = new Cursor[CURSORS];
  private long clock;

  public Characters(boolean utf8) {
    this.utf8 = utf8;
    for (int i = 0; i < CURSORS; i++) {
      cursors[i] = new Cursor();
    }
  }

  public int length(Str text) {
    return text.length() <= SHORT || !utf8 ? count(text, text.end) : cursorFor(text).count;
  }

  /** The number of characters before an index into the text's array. */
  public int count(Str text, int end) {
    return count(text.bytes, text.start, end);
  }

  public int count(byte[] bytes, int from, int to) {
    return utf8 ? Utf8.count(bytes, from, to) : to - from;
  }

  /** At most {@code count} characters after the first {@code skip}; neither is negative. */
  public Str substring(Str text, int skip, int count) {
    int length = text.length();
    int from = text.start + Math.min(skip, length);
    int to = count < text.end - from ? from + count : text.end;
    int counted = count < length ? to : from;
    if (utf8
        && !(counted - text.start <= SHORT && Bytes.isAscii(text.bytes, text.start, counted))) {
      from = indexOf(text, skip);
      to = count < text.end - from ? indexOf(text, (long) skip + count) : text.end;
    }
    return new Str(text.bytes, from, to);
  }

  private int indexOf(Str text, long position) {
    if (position >= text.length()) {
      return text.end;
    }
    return position <= SHORT / 4 || text.length() <= SHORT
        ? Utf8.advance(text.bytes, text.start, text.end, (int) position)
        : cursorFor(text).seek((int) position);
  }

  private Cursor cursorFor(Str text) {
    Cursor oldest = cursors[0];
    for (Cursor cursor : cursors) {
      if (cursor.bytes == text.bytes && cursor.start == text.start && cursor.end == text.end) {
        cursor.lastUse = ++clock;
        return cursor;
      }
      oldest = cursor.lastUse < oldest.lastUse ? cursor : oldest;
    }
    oldest.moveTo(text, countFromNeighbour(text));
    oldest.lastUse = ++clock;
    return oldest;
  }

  /** Scripts grow a string at its end and eat one from its start, so count only the difference. */
  private int countFromNeighbour(Str text) {
    Cursor latest = cursors[0];
    for (Cursor cursor : cursors) {
      boolean related = cursor.start == text.start || cursor.end == text.end;
      if (related && cursor.bytes == text.bytes) {
        latest = latest.bytes != text.bytes || cursor.lastUse > latest.lastUse ? cursor : latest;
      }
    }
    if (latest.bytes == text.bytes
        && Math.abs(latest.end - latest.start - text.length()) < text.length()) {
      int count = latest.countOf(text);
      if (count >= 0) {
        return count;
      }
    }
    return Utf8.count(text.bytes, text.start, text.end);
  }

  /** A string, its length in characters, and one known place within it. */
  private static final class Cursor {
    byte[] bytes = Str.EMPTY.bytes;
    int start;
    int end;
    int count;
    int position;
    int index;
    long lastUse;

    void moveTo(Str text, int characters) {
      bytes = text.bytes;
      start = text.start;
      end = text.end;
      count = characters;
      position = 0;
      index = start;
    }

    /** The length of a string that shares one end with this one, or -1. */
    int countOf(Str text) {
      if (text.start == start) {
        int shared = Math.min(end, text.end);
        return adjusted(shared, shared, Math.max(end, text.end), text.end > end);
      }
      if (text.end == end) {
        int shared = Math.max(start, text.start);
        return adjusted(shared, Math.min(start, text.start), shared, text.start < start);
      }
      return -1;
    }

    private int adjusted(int joint, int from, int to, boolean gained) {
      if (Utf8.isContinuation(bytes[joint])) {
        return -1;
      }
      int difference = Utf8.count(bytes, from, to);
      return gained ? count + difference : count - difference;
    }

    int seek(int wanted) {
      if (wanted >= count) {
        return end;
      }
      if (count == end - start) {
        return start + wanted;
      }
      if (wanted < position - wanted) {
        position = 0;
        index = start;
      } else if (count - wanted < wanted - position) {
        position = count;
        index = end;
      }
      for (; position > wanted; position--) {
        index = Utf8.previous(bytes, start, index);
      }
      index = Utf8.advance(bytes, index, end, wanted - position);
      position = wanted;
      return index;
    }
  }
}
