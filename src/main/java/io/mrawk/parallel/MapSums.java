package io.mrawk.parallel;

import io.mrawk.analysis.parallel.SplitPlan;
import io.mrawk.eval.RunState;
import io.mrawk.runtime.value.AwkArray;
import io.mrawk.runtime.value.KeyBatch;
import io.mrawk.runtime.value.ValueCodec;
import io.mrawk.text.Language;
import io.mrawk.text.Str;
import java.util.stream.IntStream;

/** Adds up a map's terms for each key before they travel, in a bounded amount of memory. */
final class MapSums {
  /**
   * It does not follow the heap, or a task that is retried elsewhere could round sums otherwise.
   */
  private static final long MOST_BYTES = 8 << 20;

  private static final int ROUNDS_SKIPPED = 16;

  /** By slot, how many keys lead to a sum. */
  private final int[] depths;

  private final Language language;
  private final Trace trace;

  /** Each place once, in the order in which they came, and by slot and keys where each stands. */
  private final KeyBatch places = new KeyBatch();

  private final AwkArray positions = new AwkArray();

  private long entriesTaken;
  private long entriesToSkip;

  MapSums(SplitPlan plan, RunState state, Trace trace) {
    depths = IntStream.range(0, state.program.names().globals().size()).map(plan::depth).toArray();
    language = state.language;
    this.trace = trace;
  }

  /** Takes in a log, and empties it. */
  void add(KeyBatch log) {
    if (entriesToSkip > 0) {
      entriesToSkip -= log.size();
      write(log);
      return;
    }
    entriesTaken += log.size();
    for (int first = 0, last = 0; first < log.size(); first = ++last) {
      AwkArray array = positions;
      int cell = positions.cell(log.slot(first), true);
      for (boolean hasKey = depths[log.slot(first)] > 0; hasKey; last += hasKey ? 1 : 0) {
        array = Sums.subarray(array, cell);
        cell = log.cell(last, array, true, language);
        hasKey = !log.hasAmount(last);
      }
      if (array.isNumber(cell)) {
        places.addToAmount((int) array.plainNumberAt(cell), log.amount(last));
      } else {
        for (int entry = first; entry <= last; entry++) {
          places.copy(log, entry);
        }
        array.setPlainNumber(cell, places.size() - 1);
      }
    }
    log.clear();
    if (places.bytes() > MOST_BYTES) {
      // If keys hardly repeat, looking them up costs more than it saves, so it is left out for a
      // while.
      entriesToSkip = places.size() > entriesTaken * 9 / 10 ? ROUNDS_SKIPPED * entriesTaken : 0;
      passOn();
    }
  }

  /** Writes each sum so far to the trace, and starts again. */
  void passOn() {
    write(places);
    positions.clear();
    entriesTaken = 0;
  }

  /** Writes a batch's entries, and empties it. */
  private void write(KeyBatch sums) {
    for (int entry = 0; entry < sums.size(); entry++) {
      int slot = sums.slot(entry);
      int keys = depths[slot];
      trace.bytes.append(Trace.SUM);
      ValueCodec.writeCount(slot, trace.bytes);

      Str first = keys == 0 ? null : sums.key(entry);
      for (int i = 0; first != null && i < keys; i++) {
        ValueCodec.writeText(i == 0 ? first : sums.key(++entry), trace.bytes);
      }
      ValueCodec.writeNumber(sums.amount(entry), trace.bytes);
      trace.end(first);
    }
    sums.clear();
  }
}
