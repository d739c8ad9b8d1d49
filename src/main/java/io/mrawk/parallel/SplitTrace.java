package io.mrawk.parallel;

import io.mrawk.analysis.parallel.KeyedPlan;
import io.mrawk.analysis.parallel.SplitPlan;
import io.mrawk.eval.RunState;
import io.mrawk.runtime.value.ValueCodec;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.Bytes;
import io.mrawk.text.Str;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A map's trace, which goes to the shuffle in blocks. Each block starts with a number that is the
 * same for the same key, or 0 for none, and with the split's number.
 */
final class SplitTrace extends Trace {
  private static final int BLOCK_BYTES = 256 << 10;

  /** Stands for the empty key, which to the shuffle means every reducer. */
  private static final Str EMPTY_KEY = Str.of("\1");

  /** A prime that fits in two bytes of a block. */
  private static final int GROUPS = 16_381;

  private final RunState state;
  private final @Nullable KeyedPlan keyed;
  private final int split;
  private final BiConsumer<Str, Str> shuffle;
  private final ByteBuilder block = new ByteBuilder();
  private long entriesWithoutKey;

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
        pass(Str.EMPTY);
      }
    } else if (key != null) {
      pass(sharedPart(key, keyed.subscriptsInKey()));
    } else {
      // A step that reaches no array may run anywhere, and scalar sums go everywhere.
      pass(bytes.array()[0] == SUM ? Str.EMPTY : Str.of(Long.toString(entriesWithoutKey++ >> 10)));
    }
  }

  /**
   * The start of a key that all elements of its state have. Two keys may share one without harm, so
   * it also ends before a zero byte, which the shuffle needs for itself.
   */
  private Str sharedPart(Str key, int subscripts) {
    Str separator = state.settings.subscriptSeparator;
    int end = key.end;
    for (int i = 0, from = key.start; i < subscripts && from >= 0; i++) {
      int found =
          separator.isEmpty() ? key.start : Bytes.indexOf(key.bytes, from, key.end, separator);
      end = found < 0 ? key.end : found;
      from = found < 0 ? -1 : found + separator.length();
    }
    int zero = Bytes.indexOf(key.bytes, key.start, end, 0);
    Str shared = new Str(key.bytes, key.start, zero < 0 ? end : zero);
    // As a subscript, the number -0 is 0.
    boolean isZero = shared.length() == 2 && shared.at(0) == '-' && shared.at(1) == '0';
    return shared.isEmpty() ? EMPTY_KEY : isZero ? shared.slice(1, 2) : shared;
  }

  /** Passes on the entries so far. With an empty key, every reducer gets them before any key's. */
  void pass(Str key) {
    block.setLength(0);
    ValueCodec.writeCount(key.isEmpty() ? 0 : groupOf(key), block);
    ValueCodec.writeCount(split, block);
    block.append(written());
    bytes.setLength(0);
    shuffle.accept(key, new Str(block.array(), 0, block.length()));
  }

  /**
   * Neighbours that get the same number are only held together. It must be the same in every JVM,
   * which the hash of an array's keys is not.
   */
  private static int groupOf(Str key) {
    int hash = 0;
    for (int at = key.start; at < key.end; at++) {
      hash = 31 * hash + key.bytes[at];
    }
    return 1 + Math.floorMod(hash, GROUPS);
  }
}
