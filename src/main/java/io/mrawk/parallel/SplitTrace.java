package io.mrawk.parallel;

import io.mrawk.analysis.parallel.KeyedPlan;
import io.mrawk.analysis.parallel.SplitPlan;
import io.mrawk.eval.RunState;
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

  /** Stands before a zero byte or itself in a key. Alone, it stands for the script's empty key. */
  private static final int ESCAPE = 1;

  /** A smaller number is one byte. A larger one is this plus its length, and then its bytes. */
  private static final int LONG_NUMBER = 120;

  private final RunState state;
  private final @Nullable KeyedPlan keyed;
  private final int split;
  private final BiConsumer<Str, Str> shuffle;
  private final ByteBuilder pair = new ByteBuilder();
  private long blocks;

  /** A pair as a reducer reads it. */
  record Block(Str key, int split, ValueReader entries) {
    static Block of(Str sortKey, Str block) {
      int zero = Bytes.indexOf(sortKey.bytes, sortKey.start, sortKey.end, 0);
      Str key = new Str(sortKey.bytes, sortKey.start, zero);
      int first = sortKey.bytes[zero + 1];
      int split = first < LONG_NUMBER ? first : 0;
      for (int i = 0; i < first - LONG_NUMBER; i++) {
        split = split << Byte.SIZE | Byte.toUnsignedInt(sortKey.bytes[zero + 2 + i]);
      }
      int cut = block.bytes[block.start];
      Str entries = new Str(block.bytes, block.start + 1, block.end);
      return new Block(key, split, new ValueReader(cut == 0 ? entries : insert(key, entries, cut)));
    }

    private static Str insert(Str key, Str entries, int at) {
      int length = entries.length() + key.length();
      byte[] whole = new byte[length + 2 * Long.BYTES];
      System.arraycopy(entries.bytes, entries.start, whole, 0, at);
      System.arraycopy(key.bytes, key.start, whole, at, key.length());
      System.arraycopy(
          entries.bytes, entries.start + at, whole, at + key.length(), entries.length() - at);
      return new Str(whole, 0, length);
    }
  }

  SplitTrace(RunState state, SplitPlan plan, int split, BiConsumer<Str, Str> shuffle) {
    this.state = state;
    keyed = plan.keyed;
    this.split = split;
    this.shuffle = shuffle;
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
      pair.appendAscii(Long.toString(blocks >> 10));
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
    appendInOrder(blocks++);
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

  /** Writes a number so that larger numbers sort after it. */
  private void appendInOrder(long number) {
    if (number < LONG_NUMBER) {
      pair.append((int) number);
      return;
    }
    int unused = Long.numberOfLeadingZeros(number) / Byte.SIZE;
    pair.append(LONG_NUMBER + Long.BYTES - unused);
    pair.appendWord(Long.reverseBytes(number << (Byte.SIZE * unused)), Long.BYTES - unused);
  }
}
