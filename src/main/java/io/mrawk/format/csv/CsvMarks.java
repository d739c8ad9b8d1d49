package io.mrawk.format.csv;

import io.mrawk.format.line.Fields;
import io.mrawk.jvm.Words;
import io.mrawk.text.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * Finds the fields and the end of a usual CSV row, whose quotes all stand around whole fields or
 * are doubled within them. It turns 64 bytes at a time into a bit for each quote, delimiter and
 * line end, and works on those, since a branch for each would be mispredicted.
 */
final class CsvMarks {
  /** The row is of another kind, or the text ends before it does. */
  private static final int UNUSUAL = -1;

  private static final long LOW_HALF = 0xFFFFFFFFL;

  /**
   * How many fields come before the first that has a doubled quote; the highest int if none has.
   */
  int plainFields;

  /** The newlines within the row's quotes. */
  int innerLines;

  private final boolean returnEndsLine;
  private final long delimiters;

  // These are no constants, since on ARM the JIT spends four instructions on each use of one.
  private final long quotes = Bytes.repeat('"');
  private final long fromNewline = Bytes.repeat(0x80 - '\n');
  private final long pastReturn = Bytes.repeat(0x7F - '\r');
  private final long sevenBits = ~Bytes.HIGH_BITS;

  private CsvMarks(int delimiter, boolean returnEndsLine) {
    delimiters = Bytes.repeat(delimiter);
    this.returnEndsLine = returnEndsLine;
  }

  /** Null unless the format has no escapes, and one ASCII delimiter that has no other meaning. */
  static @Nullable CsvMarks of(Csv csv, boolean returnEndsLine) {
    int delimiter = csv.delimiter().length() == 1 ? csv.delimiter().at(0) : 0x80;
    return csv.isPlain() && delimiter < 0x80 && "\"\n\13\f\r".indexOf(delimiter) < 0
        ? new CsvMarks(delimiter, returnEndsLine)
        : null;
  }

  /**
   * Gives the row the bounds of its fields, without their outer quotes. Returns the index of the
   * line end, or a negative number for an unusual row.
   */
  int scan(byte[] bytes, int from, int limit, Fields row) {
    plainFields = Integer.MAX_VALUE;
    innerLines = 0;
    row.count = 0;
    row.reserve(1)[2] = from;
    // What the last byte of the block before was: within quotes, a closing quote, or a delimiter.
    long inside = 0;
    long closes = 0;
    long edges = Long.MIN_VALUE;
    for (int block = from;
        block < limit && block <= bytes.length - Long.SIZE;
        block = Math.min(block + Long.SIZE, limit)) {
      long low = marks(bytes, block);
      long high = marks(bytes, block + Integer.SIZE);
      long quotesAndEnds = (low & LOW_HALF) | high << Integer.SIZE;
      long delimitersAndEnds = low >>> Integer.SIZE | (high & ~LOW_HALF);
      long allQuotes = quotesAndEnds & ~delimitersAndEnds;
      inside = runningParity(allQuotes) ^ inside >> (Long.SIZE - 1);
      long ends = quotesAndEnds & delimitersAndEnds & ~inside;
      long inRow = ends ^ (ends - 1);
      long opens = allQuotes & inside & inRow;
      long afterClose = ((allQuotes & ~inside) << 1 | closes >>> (Long.SIZE - 1)) & inRow;
      long afterEdge = edges >>> (Long.SIZE - 1);
      closes = allQuotes & ~inside;
      edges = delimitersAndEnds & ~inside & inRow;
      if (((opens & ~(edges << 1 | afterEdge | afterClose)) | (afterClose & ~(edges | opens)))
          != 0) {
        return UNUSUAL;
      }
      long innerEnds = quotesAndEnds & delimitersAndEnds & inside & inRow;
      if (((opens & afterClose) | innerEnds) != 0) {
        noteWithinQuotes(bytes, block, opens & afterClose, innerEnds, edges, row.count);
      }
      addFields(row, block, edges, afterClose);
      if (ends != 0) {
        return lineEnd(bytes, block + Long.numberOfTrailingZeros(ends), limit);
      }
    }
    return UNUSUAL;
  }

  /** Sets each bit that has an odd number of set bits at and below it. */
  private static long runningParity(long bits) {
    long parity = bits ^ bits << 1;
    parity ^= parity << 2;
    parity ^= parity << 4;
    parity ^= parity << 8;
    parity ^= parity << 16;
    return parity ^ parity << 32;
  }

  private void noteWithinQuotes(
      byte[] bytes, int block, long doubled, long innerEnds, long edges, int count) {
    if (doubled != 0) {
      plainFields = Math.min(plainFields, count + Long.bitCount(edges & (doubled ^ (doubled - 1))));
    }
    for (long bits = innerEnds; bits != 0; bits &= bits - 1) {
      innerLines += bytes[block + Long.numberOfTrailingZeros(bits)] == '\n' ? 1 : 0;
    }
  }

  /**
   * Ends a field at each edge, and notes where the next starts. One that ends in a quote is quoted.
   */
  private static void addFields(Fields row, int block, long edges, long afterClose) {
    int[] bounds = row.reserve(Long.SIZE + 1);
    int next = 2 * row.count + 2;
    int start = bounds[next];
    for (long bits = edges; bits != 0; bits &= bits - 1, next += 2) {
      int place = Long.numberOfTrailingZeros(bits);
      int quoted = (int) (afterClose >>> place) & 1;
      bounds[next] = start + quoted;
      bounds[next + 1] = block + place - quoted;
      start = block + place + 1;
    }
    bounds[next] = start;
    row.count = (next >> 1) - 1;
  }

  private int lineEnd(byte[] bytes, int at, int limit) {
    if (at >= limit) {
      return UNUSUAL;
    }
    if (bytes[at] == '\n' || (bytes[at] == '\r' && returnEndsLine)) {
      return at;
    }
    return bytes[at] == '\r' && at + 1 < limit && bytes[at + 1] == '\n' ? at + 1 : UNUSUAL;
  }

  /**
   * For 32 bytes, a bit for each quote and above those a bit for each delimiter. The bytes from LF
   * to CR have both.
   */
  private long marks(byte[] bytes, int from) {
    return marks(Words.get(bytes, from))
        | marks(Words.get(bytes, from + 8)) << 8
        | marks(Words.get(bytes, from + 16)) << 16
        | marks(Words.get(bytes, from + 24)) << 24;
  }

  /** Adding to seven bits carries into the eighth if they are large enough. */
  private long marks(long word) {
    long low = word & sevenBits;
    long ends = (low + fromNewline) & ~(low + pastReturn);
    long ascii = ~word & Bytes.HIGH_BITS;
    return Bytes.gather((ends | ~((low ^ quotes) + sevenBits)) & ascii)
        | Bytes.gather((ends | ~((low ^ delimiters) + sevenBits)) & ascii) << Integer.SIZE;
  }
}
