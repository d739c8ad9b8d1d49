package io.mrawk.text;

import io.mrawk.jvm.Words;

/** Scans, compares and hashes bytes eight at a time. A word's first byte is its lowest. */
public final class Bytes {
  public static final long LOW_BITS = 0x0101010101010101L;
  public static final long HIGH_BITS = 0x8080808080808080L;

  /*
   * These never change, but are not final. On ARM the JIT spends four instructions on such a
   * constant at each use, whereas it loads a field once.
   */

  private static long lowBits = LOW_BITS;
  private static long sevenBits = ~HIGH_BITS;
  private static long gatherer = 0x0002040810204081L;
  private static long fromTab = (0x80 - '\t') * LOW_BITS;
  private static long pastNewline = (0x7F - '\n') * LOW_BITS;

  /** Unknown to whoever wrote the input, so that keys cannot be made to collide. */
  private static final long SEED = System.nanoTime() * 0x9E3779B97F4A7C15L;

  private static final long SECOND_SEED = Long.rotateLeft(SEED, 29) * 0xD6E8FEB86659FD93L;

  /** Masking an index with this spares the test of its range. */
  private static final int COUNT_BITS = 31;

  private static final int HIGH_MASKS = COUNT_BITS + 1;

  /** For each count up to 16, the masks that keep that many bytes of two words. */
  private static final long[] MASKS = new long[2 * HIGH_MASKS];

  static {
    for (int count = 1; count <= Long.BYTES; count++) {
      long mask = -1L >>> (Long.SIZE - Byte.SIZE * count);
      MASKS[count] = mask;
      MASKS[count + Long.BYTES] = -1L;
      MASKS[HIGH_MASKS + count + Long.BYTES] = mask;
    }
  }

  /** How many bytes {@link #marks} looks at. */
  public static final int BLOCK = 32;

  private Bytes() {}

  /** What the first of two words holds of {@code count} bytes, from 0 to 16, with no branch. */
  public static long lowMask(int count) {
    return MASKS[count & COUNT_BITS];
  }

  /** What the second of two words holds of {@code count} bytes. */
  public static long highMask(int count) {
    return MASKS[HIGH_MASKS + (count & COUNT_BITS)];
  }

  /** From 0 to 7 bytes as a word whose other bytes are zero. */
  public static long partialWord(byte[] bytes, int at, int count) {
    return Words.padded(bytes, at) & ~(-1L << (count << 3));
  }

  /** A word with the same byte in all eight places. */
  public static long repeat(int value) {
    return (value & 0xFF) * LOW_BITS;
  }

  /** Sets the high bit of exactly those bytes in which the two words agree. */
  public static long matches(long word, long repeated) {
    long difference = word ^ repeated;
    return ~(((difference & sevenBits) + sevenBits) | difference) & HIGH_BITS;
  }

  /** Sets the high bit of each byte that is no space, tab or newline. */
  public static long nonBlanks(long word) {
    // Adding to seven bits carries into the eighth if they are large enough.
    long low = word & sevenBits;
    long tabsAndNewlines = (low + fromTab) & ~(low + pastNewline);
    return ((((low ^ ' ' * LOW_BITS) + sevenBits) & ~tabsAndNewlines) | word) & HIGH_BITS;
  }

  /** Marks a word's zero bytes more cheaply than {@link #matches}; only the first mark is sure. */
  public static long zeros(long word) {
    return (word - lowBits) & ~word & HIGH_BITS;
  }

  /**
   * Takes 1 from each byte, which sets the high bit of a zero byte and may borrow from the next.
   */
  public static long decrement(long word) {
    return word - lowBits;
  }

  /** The place, from 0 to 7, of the first byte that {@link #matches} marked; 8 if none. */
  public static int firstMarked(long marks) {
    return Long.numberOfTrailingZeros(marks) >>> 3;
  }

  /** The same for two words, with no branch; 16 if none. */
  public static int firstMarked(long low, long high) {
    int inLow = firstMarked(low);
    return inLow + (firstMarked(high) & -(inLow >> 3));
  }

  private static int firstMarked(long first, long second, long third, long fourth) {
    int low = firstMarked(first, second);
    return low + (firstMarked(third, fourth) & -(low >> 4));
  }

  /** Packs the eight marks of {@link #matches} into the low eight bits. */
  public static long gather(long marks) {
    return (marks * gatherer) >>> 56;
  }

  /** The index of the first such byte in the range, or -1. */
  public static int indexOf(byte[] bytes, int from, int to, int value) {
    long repeated = repeat(value);
    int at = from;
    // With four words a step, the loop's end is seldom mispredicted for lines of similar lengths.
    while (at <= bytes.length - BLOCK) {
      long first = zeros(Words.get(bytes, at) ^ repeated);
      long second = zeros(Words.get(bytes, at + 8) ^ repeated);
      long third = zeros(Words.get(bytes, at + 16) ^ repeated);
      long fourth = zeros(Words.get(bytes, at + 24) ^ repeated);
      if ((first | second | third | fourth) != 0) {
        int found = at + firstMarked(first, second, third, fourth);
        return found < to ? found : -1;
      }
      at = Math.min(at + BLOCK, to);
      if (at == to) {
        return -1;
      }
    }
    return indexNearArrayEnd(bytes, at, to, repeated);
  }

  private static int indexNearArrayEnd(byte[] bytes, int from, int to, long repeated) {
    for (int at = from; at < to; at += Long.BYTES) {
      long marks = matches(Words.padded(bytes, at), repeated);
      if (marks != 0) {
        int found = at + firstMarked(marks);
        return found < to ? found : -1;
      }
    }
    return -1;
  }

  /** The index of the first occurrence of {@code wanted} in the range, or -1. */
  public static int indexOf(byte[] bytes, int from, int to, Str wanted) {
    int length = wanted.length();
    if (length == 0) {
      return from;
    }
    if (length == 1) {
      return indexOf(bytes, from, to, wanted.at(0));
    }
    // In UTF-8 most letters of an alphabet have the same first byte.
    int early = wanted.at(0) >= 0xC0 && length > 2 ? 1 : 0;
    long first = repeat(wanted.at(early));
    long last = repeat(wanted.at(length - 1));
    int lastStart = to - length;
    for (int at = from; at <= lastStart; at += Long.BYTES) {
      // A false mark is harmless, since each is compared.
      long marks =
          zeros(
              (Words.padded(bytes, at + early) ^ first)
                  | (Words.padded(bytes, at + length - 1) ^ last));
      for (; marks != 0; marks &= marks - 1) {
        int found = at + firstMarked(marks);
        if (found <= lastStart && same(bytes, found, wanted.bytes, wanted.start, length)) {
          return found;
        }
      }
    }
    return -1;
  }

  /** Copies bytes, and may spoil up to 16 after them in the target. A short run moves as words. */
  public static void copyOverrunning(byte[] source, int from, byte[] target, int at, int count) {
    if (!Words.copyTwo(source, from, target, at, 2 * Long.BYTES - count)) {
      System.arraycopy(source, from, target, at, count);
    }
  }

  /** Whether two ranges of one length hold the same bytes. */
  public static boolean same(byte[] left, int leftAt, byte[] right, int rightAt, int length) {
    if (length <= 2 * Long.BYTES) {
      long low = Words.padded(left, leftAt) ^ Words.padded(right, rightAt);
      long high =
          Words.padded(left, leftAt + Long.BYTES) ^ Words.padded(right, rightAt + Long.BYTES);
      return ((low & lowMask(length)) | (high & highMask(length))) == 0;
    }
    int last = length - Long.BYTES;
    long differences = Words.get(left, leftAt + last) ^ Words.get(right, rightAt + last);
    for (int at = 0; at < last && differences == 0; at += Long.BYTES) {
      differences = Words.get(left, leftAt + at) ^ Words.get(right, rightAt + at);
    }
    return differences == 0;
  }

  public static boolean isAscii(byte[] bytes, int from, int to) {
    if (to - from <= 2 * Long.BYTES) {
      long low = Words.padded(bytes, from) & lowMask(to - from);
      return ((low | (Words.padded(bytes, from + Long.BYTES) & highMask(to - from))) & HIGH_BITS)
          == 0;
    }
    long seen = 0;
    int at = from;
    for (; at <= to - Long.BYTES; at += Long.BYTES) {
      seen |= Words.get(bytes, at);
    }
    return ((seen | partialWord(bytes, at, to - at)) & HIGH_BITS) == 0;
  }

  /** A hash that differs from one JVM to the next. Nothing visible may depend on it. */
  public static long hash(byte[] bytes, int from, int to) {
    long hash = hash(to - from, 0);
    int at = from;
    for (; to - at > 2 * Long.BYTES; at += 2 * Long.BYTES) {
      hash = hash(Words.get(bytes, at), Words.get(bytes, at + Long.BYTES) ^ hash);
    }
    long low = Words.padded(bytes, at) & lowMask(to - at);
    long high = Words.padded(bytes, at + Long.BYTES) & highMask(to - at);
    return hash(low, high ^ hash);
  }

  /** Mixes two words by folding their 128-bit product. */
  public static long hash(long first, long second) {
    long left = first ^ SEED;
    long right = second ^ SECOND_SEED;
    return (left * right) ^ Math.multiplyHigh(left, right);
  }

  /** The index of the first LF or CR in a range, or -1. */
  public static int indexOfLineEnd(byte[] bytes, int from, int to) {
    for (int at = from; at < to; at = Math.min(at + BLOCK, to)) {
      long first = lineEnds(Words.padded(bytes, at));
      long second = lineEnds(Words.padded(bytes, at + 8));
      long third = lineEnds(Words.padded(bytes, at + 16));
      long fourth = lineEnds(Words.padded(bytes, at + 24));
      if ((first | second | third | fourth) != 0) {
        int found = at + firstMarked(first, second, third, fourth);
        return found < to ? found : -1;
      }
    }
    return -1;
  }

  /** As with {@link #zeros}, only the first mark is sure. */
  private static long lineEnds(long word) {
    return zeros(word ^ repeat('\n')) | zeros(word ^ repeat('\r'));
  }

  /** A bit for each byte of a block that is the separator, which is given repeated in a word. */
  public static long marks(byte[] bytes, int from, int end, long separator) {
    long bits = 0;
    if (from <= bytes.length - BLOCK) {
      bits =
          gather(matches(Words.get(bytes, from), separator))
              | gather(matches(Words.get(bytes, from + 8), separator)) << 8
              | gather(matches(Words.get(bytes, from + 16), separator)) << 16
              | gather(matches(Words.get(bytes, from + 24), separator)) << 24;
    } else {
      for (int at = 0; at < Math.min(end - from, BLOCK); at += Long.BYTES) {
        bits |= gather(matches(Words.padded(bytes, from + at), separator)) << at;
      }
    }
    return bits & ~(-1L << Math.min(end - from, BLOCK));
  }
}
