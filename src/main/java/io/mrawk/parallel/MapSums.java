package io.mrawk.parallel;

import io.mrawk.analysis.parallel.SplitPlan;
import io.mrawk.runtime.value.AwkArray;
import io.mrawk.runtime.value.KeyBatch;
import io.mrawk.runtime.value.ValueCodec;
import io.mrawk.text.Language;
import io.mrawk.text.Str;

/** Adds up a map's terms for each key before they travel, in a bounded amount of memory. */
final class MapSums {
  /**
   * It does not follow the heap, or a task that is retried elsewhere could round sums otherwise.
   */
  private static final long MOST_BYTES = 8 << 20;

  private final SplitPlan plan;
  private final Language language;
  private final Trace trace;

  /** Each place once, in the order in which they came, and by slot and keys where each stands. */
  private final KeyBatch places = new KeyBatch();

  private final AwkArray positions = new AwkArray();

  MapSums(SplitPlan plan, Language language, Trace trace) {
    this.plan = plan;
    this.language = language;
    this.trace = trace;
  }

  /** Takes in a log, and empties it. */
  void add(KeyBatch log) {
    for (int first = 0, last = 0; first < log.size(); first = ++last) {
      AwkArray array = positions;
      int cell = positions.cell(log.slot(first), true);
      for (boolean hasKey = plan.isArray(log.slot(first)); hasKey; last += hasKey ? 1 : 0) {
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
      passOn();
    }
  }

  /** Writes each sum so far to the trace, and starts again. */
  void passOn() {
    for (int entry = 0; entry < places.size(); entry++) {
      int slot = places.slot(entry);
      int keys = plan.depth(slot);
      trace.bytes.append(Trace.SUM);
      ValueCodec.writeCount(slot, trace.bytes);

      Str first = keys == 0 ? null : places.key(entry);
      for (int i = 0; first != null && i < keys; i++) {
        ValueCodec.writeText(i == 0 ? first : places.key(++entry), trace.bytes);
      }
      ValueCodec.writeNumber(places.amount(entry), trace.bytes);
      trace.end(first);
    }
    places.clear();
    positions.clear();
  }
}
