package io.mrawk.parallel;

import io.mrawk.runtime.Fault;
import io.mrawk.runtime.value.KeyBatch;
import io.mrawk.runtime.value.Value;
import io.mrawk.syntax.Span;
import io.mrawk.text.LimitException;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What the records of a part do to results, in order. Doing the same in the same order gives what
 * one thread would have, to the last bit of a sum and the order of an array's keys.
 *
 * <p>Each entry has a key, which is added first. For {@code a[i][j]}, an entry {@link
 * Update.Visit#ENTER} for {@code i} precedes the one for {@code j}. A scalar's key is its slot.
 */
public final class UpdateLog {
  private static final int BYTES_PER_UPDATE = 128;

  final KeyBatch keys = new KeyBatch();

  /** Null, or past the end, for an entry that adds its amount. Most logs have no other kind. */
  private @Nullable Update[] updates = {};

  private long updateBytes;
  private long mostBytes = Long.MAX_VALUE;

  /** In a task, says where the current record is. On a thread it is null. */
  @Nullable Supplier<String> placeInTask;

  /**
   * The message of a failure that may turn out not to count. On a thread it is thrown at once,
   * since one thread can then run the chunk again.
   */
  Value postpone(Fault fault) {
    if (placeInTask == null) {
      throw fault;
    }
    Span span = Objects.requireNonNull(fault.span());
    return Value.of(
        fault.getMessage() + ", in line " + span.line() + " of the script" + placeInTask.get());
  }

  int size() {
    return keys.size();
  }

  /** About how much memory the entries take. */
  long bytes() {
    return keys.bytes() + updateBytes;
  }

  /** Whether any entry has more than a key and an amount, and so may hold a slice of the input. */
  boolean holdsValues() {
    return updateBytes > 0;
  }

  /** Empties the log, for a part that fails rather than note more than so much. */
  void reset(long limit) {
    Arrays.fill(updates, 0, Math.min(size(), updates.length), null);
    keys.clear();
    mostBytes = limit;
    updateBytes = 0;
  }

  void add(int slot, double amount) {
    keys.endWithAmount(slot, amount);
    growIfFull();
  }

  void add(int slot, Update update) {
    if (size() >= updates.length) {
      updates = Arrays.copyOf(updates, 2 * size() + 1);
    }
    updates[size()] = update;
    updateBytes += update instanceof Update.Visit ? 0 : BYTES_PER_UPDATE + update.textLength();
    keys.end(slot);
    requireRoom();
    growIfFull();
  }

  private void growIfFull() {
    if (keys.isFull()) {
      requireRoom();
      keys.grow();
    }
  }

  private void requireRoom() {
    if (bytes() > mostBytes) {
      throw new LimitException("a part has too much to pass on");
    }
  }

  @Nullable Update update(int entry) {
    return entry < updates.length ? updates[entry] : null;
  }
}
