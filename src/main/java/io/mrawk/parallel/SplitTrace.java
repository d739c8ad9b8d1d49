package io.mrawk.parallel;

import io.mrawk.analysis.parallel.KeyedPlan;
import io.mrawk.analysis.parallel.SplitPlan;
import io.mrawk.eval.RunState;
import io.mrawk.jvm.Words;
import io.mrawk.runtime.value.ValueCodec;
import io.mrawk.runtime.value.ValueReader;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.Bytes;
import io.mrawk.text.Str;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A map's trace, which goes to the shuffle as pairs of a sort key and a block of entries.
 *
 * <p>A sort key is the script's key, a zero byte, the split's number and the block's. For a block
 * that every reducer gets, the script's key is empty. An entry mostly holds the script's key too.
 * That copy is cut out, so that it does not travel twice, and the block starts with its place.
 */
final class SplitTrace extends Trace {
  private static final int BLOCK_BYTES = 256 << 10;

  /** More would not stay in the processor's cache. */
  private static final int COUNTS_BY_KEY = 1 << 12;

  /** Stands before a zero byte or itself in a key. Alone, it stands for the script's empty key. */
  private static final int ESCAPE = 1;

  private final RunState state;
  private final @Nullable KeyedPlan keyed;
  private final int split;
  private final BiConsumer<Str, Str> shuffle;
  private final ByteBuilder pair = new ByteBuilder();

  /**
   * How many blocks have been passed on, by a hash of their key. Only blocks of one key need to
   * keep their order, and a count that few keys share stays short.
   */
  private final long[] blocks;

  private int keyHash;
  private long keylessSteps;

  /** A pair as a reducer reads it. On ARM, final fields would cost a memory barrier for each. */
  static final class Block {
    Str key;
    int split;
    ValueReader entries;

    Block(Str sortKey, Str block) {
      int zero = Bytes.indexOf(sortKey.bytes, sortKey.start, sortKey.end, 0);
      key = new Str(sortKey.bytes, sortKey.start, zero);
      split = (int) readInOrder(sortKey.bytes, zero + 1);
      int cut = block.bytes[block.start];
      Str rest = new Str(block.bytes, block.start + 1, block.end);
      entries = new ValueReader(cut == 0 ? rest : insert(key, rest, cut));
    }

    private static Str insert(Str key, Str entries, int at) {
      int length = entries.length() + key.length();
      byte[] whole = new byte[length + 2 * Long.BYTES];
      Bytes.copyOverrunning(entries.bytes, entries.start, whole, 0, at);
      Bytes.copyOverrunning(key.bytes, key.start, whole, at, key.length());
      Bytes.copyOverrunning(
          entries.bytes, entries.start + at, whole, at + key.length(), entries.length() - at);
      return new Str(whole, 0, length);
    }
  }

  SplitTrace(RunState state, SplitPlan plan, int split, BiConsumer<Str, Str> shuffle) {
    this.state = state;
    keyed = plan.keyed;
    blocks = new long[keyed == null ? 1 : COUNTS_BY_KEY];
    this.split = split;
    this.shuffle = shuffle;
  }

  @Override
  void begin(int kind, long record) {
    ValueCodec.writeCount(kind, bytes);
    ValueCodec.writeCount(record, bytes);
  }

  @Override
  void end(@Nullable Str key) {
    if (keyed == null) {
      if (bytes.length() >= BLOCK_BYTES) {
        pass();
      }
      return;
    }
    if (key != null) {
      appendKey(sharedPart(key, keyed.subscriptsInKey()));
    } else if (bytes.array()[0] != SUM) {
      // A step that reaches no array may run anywhere, while scalar sums go everywhere.
      appendKey(Str.of(Long.toString(keylessSteps++ >> 10)));
    }
    pass();
  }

  /** The start of a key that all elements of its state have. */
  private Str sharedPart(Str key, int subscripts) {
    Str separator = state.settings.subscriptSeparator;
    int end = key.end;
    for (int i = 0, from = key.start; i < subscripts && from >= 0; i++) {
      int found =
          separator.isEmpty() ? key.start : Bytes.indexOf(key.bytes, from, key.end, separator);
      end = found < 0 ? key.end : found;
      from = found < 0 ? -1 : found + separator.length();
    }
    // As a subscript, the number -0 is 0.
    boolean isZero = end - key.start == 2 && key.at(0) == '-' && key.at(1) == '0';
    return new Str(key.bytes, key.start + (isZero ? 1 : 0), end);
  }

  private void appendKey(Str key) {
    byte[] target = pair.reserve(2 * key.length() + 1);
    int length = 0;
    if (key.isEmpty()) {
      target[length++] = ESCAPE;
    }
    for (int at = key.start; at < key.end; at++) {
      byte next = key.bytes[at];
      keyHash = 31 * keyHash + next;
      if (next == 0 || next == ESCAPE) {
        target[length++] = ESCAPE;
        next++;
      }
      target[length++] = next;
    }
    pair.setLength(length);
  }

  /** Passes on the entries so far. Without a key, every reducer gets them before any key's. */
  void pass() {
    int keyLength = pair.length();
    int cut = keyLength == 0 ? 0 : placeOfKey();
    pair.append(0);
    appendInOrder(split);
    appendInOrder(blocks[keyHash & (blocks.length - 1)]++);
    keyHash = 0;
    int middle = pair.length();
    pair.append(cut);
    pair.append(bytes.array(), 0, cut);
    pair.append(bytes.array(), cut == 0 ? 0 : cut + keyLength, bytes.length());
    bytes.setLength(0);
    shuffle.accept(new Str(pair.array(), 0, middle), new Str(pair.array(), middle, pair.length()));
    pair.setLength(0);
  }

  /** Where the entry has the key's bytes, if one byte can say so; otherwise 0. */
  private int placeOfKey() {
    byte[] entry = bytes.array();
    byte[] key = pair.array();
    for (int at = 1; at <= Math.min(bytes.length() - pair.length(), Byte.MAX_VALUE); at++) {
      if (entry[at] == key[0] && Bytes.same(entry, at, key, 0, pair.length())) {
        return at;
      }
    }
    return 0;
  }

  /**
   * Writes a number so that larger numbers sort after it: a 1 for each byte after the first, a 0,
   * and then its bits from the highest.
   */
  private void appendInOrder(long number) {
    int more = (Long.SIZE - 1 - Long.numberOfLeadingZeros(number | 1)) / 7;
    long word = number << (Long.SIZE - Byte.SIZE * (more + 1)) | ~(-1L >>> more);
    pair.appendWord(Long.reverseBytes(word), more + 1);
  }

  private static long readInOrder(byte[] bytes, int at) {
    long word = Long.reverseBytes(Words.padded(bytes, at));
    int more = Long.numberOfLeadingZeros(~word);
    return (word << more) >>> (Long.SIZE - Byte.SIZE - 7 * more);
  }
}
