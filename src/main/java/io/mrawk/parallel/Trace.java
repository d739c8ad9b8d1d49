package io.mrawk.parallel;

import io.mrawk.runtime.value.KeyBatch;
import io.mrawk.runtime.value.ValueCodec;
import io.mrawk.text.BlockOutput;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.LimitException;
import io.mrawk.text.Str;
import org.jspecify.annotations.Nullable;

/**
 * What a part leaves for the run that holds the carried state, as entries in order. Each starts
 * with its kind. As a stream, it takes what the part prints.
 */
class Trace extends BlockOutput {
  /** Text for standard output. */
  static final int TEXT = 0;

  // A job's map also writes these; see SplitRun.
  static final int SUM = 1;
  static final int START = 2;
  static final int END = 3;

  /** Plus a step's number. The record's number within the part, and what the step needs, follow. */
  static final int STEP = 4;

  /** How many of the low bits of an entry's first word are its kind. */
  static final int KIND_BITS = 24;

  ByteBuilder bytes = new ByteBuilder();

  /** The keys of its steps, in order, where they are hashed. */
  final KeyBatch keys = new KeyBatch();

  /** NR before the part's first record. */
  double recordsBefore;

  private long mostBytes = Long.MAX_VALUE;

  static int kindOf(long firstWord) {
    return (int) firstWord & ~(-1 << KIND_BITS);
  }

  static LimitException tooLong() {
    return new LimitException("a part has too much to pass on");
  }

  /**
   * Starts afresh in a new array, since strings that were read from the old one may still be held.
   */
  void reset(long limit) {
    int length = bytes.length();
    bytes = new ByteBuilder(length + length / 4);
    keys.clear();
    mostBytes = limit;
  }

  /**
   * Starts an entry of text or of a step. Between threads, one word is quicker than short counts.
   */
  void begin(int kind, long record) {
    bytes.appendWord(record << KIND_BITS | kind, Long.BYTES);
  }

  /** Ends an entry. Only a job by key gives or needs the key that it belongs to. */
  void end(@Nullable Str key) {
    if (size() > mostBytes) {
      throw tooLong();
    }
  }

  final long size() {
    return bytes.length() + keys.bytes();
  }

  final Str written() {
    return new Str(bytes.array(), 0, bytes.length());
  }

  @Override
  public final void write(byte[] text, int offset, int length) {
    begin(TEXT, 0);
    ValueCodec.writeText(new Str(text, offset, offset + length), bytes);
    end(null);
  }
}
