package io.mrawk.format.json;

import io.mrawk.text.Bytes;
import io.mrawk.text.Str;
import org.jspecify.annotations.Nullable;

/**
 * The shapes that an input's records have had. Most records differ from an earlier one only in
 * their scalars. The text between those, with its keys and brackets, is then compared whole, and a
 * path is looked up only once for each shape. A record of no known shape is left to {@link
 * JsonScanner}.
 */
final class JsonShapes {
  /**
   * The text before a scalar or after the last, given the gaps that came before it in the record.
   */
  static final class Gap {
    private final Str text;

    /** The number of the scalar that follows, or {@link #LAST}. */
    private final int value;

    /** The first of the gaps that have come after that scalar. */
    private @Nullable Gap next;

    /** The next of the gaps that have stood in this one's place. */
    private @Nullable Gap other;

    /**
     * A last gap stands for a shape. By path, this has the number of its value, or 0 if unknown.
     */
    int[] found = {};

    private Gap(Str text, int value) {
      this.text = text;
      this.value = value;
    }

    private boolean isAt(byte[] bytes, int at, int limit) {
      int length = text.end;
      return limit - at > length
          && Bytes.same(bytes, at, text.bytes, 0, length)
          && (value == LAST || startsScalar(bytes[at + length]));
    }
  }

  static final int NO_MATCH = -1;
  private static final int LAST = -1;

  /** More gaps than this in one place mean that the keys are data, which no shape will hold. */
  private static final int MOST_IN_ONE_PLACE = 8;

  private static final int MOST_BYTES = 256 << 10;
  private static final int BYTES_PER_GAP = 96;

  /** A match earns one credit, and a record that has to be scanned as well costs two. */
  private static final int MOST_CREDIT = 256;

  /** With no credit left, so many records go straight to the scanner. */
  private static final int RECORDS_SKIPPED = 8192;

  /** The last gap of the record that {@link #match} has last accepted. */
  @Nullable Gap matched;

  private final Gap start = new Gap(Str.EMPTY, 0);
  private int bytesLeft = MOST_BYTES;
  private int credit = MOST_CREDIT;
  private int recordsToSkip;

  /** Without this test, a gap could be taken for the start of a longer one. */
  private static boolean startsScalar(byte first) {
    int folded = first | 0x20;
    return first > ' ' && folded != '{' && folded != '}';
  }

  /**
   * Returns the end of the record at {@code from} if it has a known shape, and otherwise {@link
   * #NO_MATCH}. The scanner's table then has the record's scalars, and nothing else.
   */
  int match(JsonScanner scanner, byte[] bytes, int from, int limit) {
    if (recordsToSkip > 0) {
      recordsToSkip--;
      return NO_MATCH;
    }
    scanner.begin(bytes, limit);
    int at = from;
    try {
      for (Gap gap = start.next; gap != null; ) {
        if (!gap.isAt(bytes, at, limit)) {
          gap = gap.other;
        } else if (gap.value == LAST) {
          credit = Math.min(credit + 1, MOST_CREDIT);
          matched = gap;
          return at + gap.text.end;
        } else {
          at = scanner.readScalar(gap.value, at + gap.text.end);
          gap = gap.next;
        }
      }
    } catch (JsonScanner.Broken broken) {
      // The scanner finds this again, and knows whether more text may mend it.
    }
    noteWaste();
    return NO_MATCH;
  }

  /** Says that a record has been through both {@link #match} and the scanner. */
  void noteWaste() {
    credit -= 2;
    if (credit < 0) {
      credit = MOST_CREDIT / 4;
      recordsToSkip = RECORDS_SKIPPED;
    }
  }

  /**
   * Adds the shape of the object or array that the scanner has just read, as far as there is room.
   */
  void learn(JsonScanner scanner, byte[] bytes) {
    int[] table = scanner.table;
    Gap gap = recordsToSkip > 0 ? null : start;
    int at = table[JsonScanner.START];
    for (int value = 0;
        gap != null && value < table[JsonScanner.FOLLOWER];
        value += JsonScanner.SLOTS) {
      int first = table[value + JsonScanner.START];
      if (startsScalar(bytes[first])) {
        gap = after(gap, new Str(bytes, at, first), value);
        at = table[value + JsonScanner.END];
      }
    }
    if (gap != null) {
      after(gap, new Str(bytes, at, table[JsonScanner.END]), LAST);
    }
  }

  /**
   * The gap with this text that follows another. It is added if need be; null if there is no room.
   */
  private @Nullable Gap after(Gap before, Str text, int value) {
    int count = 0;
    for (Gap known = before.next; known != null; known = known.other, count++) {
      if (known.text.equals(text)) {
        return known;
      }
    }
    if (count == MOST_IN_ONE_PLACE || bytesLeft < BYTES_PER_GAP + (long) text.length()) {
      return null;
    }
    bytesLeft -= BYTES_PER_GAP + text.length();
    Gap added = new Gap(text.copy(), value);
    added.other = before.next;
    before.next = added;
    return added;
  }
}
