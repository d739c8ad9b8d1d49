package io.mrawk.parallel;

import io.mrawk.runtime.value.Value;
import io.mrawk.runtime.value.Values;
import io.mrawk.text.MemoryLimit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The array that a thread reads one chunk after another into. With new arrays, the collector would
 * stop every thread each few milliseconds.
 *
 * <p>A string's bytes must never change, so no slice of the array may outlast its chunk.
 */
final class ChunkBuffer {
  private final byte[] bytes;

  ChunkBuffer(int capacity) {
    MemoryLimit.claim(capacity);
    bytes = new byte[capacity];
  }

  byte[] bytes() {
    return bytes;
  }

  /** Readies the array for the next chunk, and returns an equal end that has no slice of it. */
  PartEnd takeBack(PartState worker, PartEnd end) {

    Map<Integer, Value> temporaries = new HashMap<>();
    for (Map.Entry<Integer, Value> variable : end.temporaries().entrySet()) {
      temporaries.put(variable.getKey(), copiedOutOf(bytes, variable.getValue()));
    }
    List<Value> lastRecord = new ArrayList<>();
    for (Value value : end.lastRecord()) {
      lastRecord.add(copiedOutOf(bytes, value));
    }
    worker.memory.forgetInput();
    return new PartEnd(end.offset(), end.records(), end.lines(), temporaries, lastRecord);
  }

  private static Value copiedOutOf(byte[] buffer, Value value) {
    return new Value(Values.copiedOutOf(buffer, value.content()), value.number());
  }
}
