package io.mrawk.parallel;

import io.mrawk.runtime.value.Value;
import io.mrawk.runtime.value.ValueCodec;
import io.mrawk.runtime.value.ValueReader;
import io.mrawk.text.ByteBuilder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What a part leaves besides its output, its sums and its trace.
 *
 * @param offset where in the file the next record starts
 * @param lines how many lines it has read, where a record may span several
 * @param temporaries the last value of each that it has written, by slot
 * @param lastRecord as {@code CurrentRecord} saves it
 */
record PartEnd(
    long offset,
    long records,
    long lines,
    Map<Integer, Value> temporaries,
    List<Value> lastRecord) {
  void write(ByteBuilder out) {
    ValueCodec.writeCount(records, out);
    ValueCodec.writeCount(temporaries.size(), out);
    for (Map.Entry<Integer, Value> variable : temporaries.entrySet()) {
      ValueCodec.writeCount(variable.getKey(), out);
      ValueCodec.write(variable.getValue(), out);
    }
    write(lastRecord, out);
  }

  static void write(List<Value> values, ByteBuilder out) {
    ValueCodec.writeCount(values.size(), out);
    for (Value value : values) {
      ValueCodec.write(value, out);
    }
  }

  static PartEnd read(ValueReader in) {
    long records = in.count();
    Map<Integer, Value> temporaries = new HashMap<>();
    for (long left = in.count(); left > 0; left--) {
      temporaries.put((int) in.count(), in.value());
    }
    return new PartEnd(0, records, 0, temporaries, read((int) in.count(), in));
  }

  static List<Value> read(int count, ValueReader in) {
    List<Value> values = new ArrayList<>();
    while (values.size() < count) {
      values.add(in.value());
    }
    return values;
  }
}
