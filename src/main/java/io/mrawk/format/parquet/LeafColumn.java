package io.mrawk.format.parquet;

import io.mrawk.format.json.JsonWriter;
import io.mrawk.runtime.Fault;
import io.mrawk.runtime.value.HeldBytes;
import io.mrawk.runtime.value.JsonStr;
import io.mrawk.runtime.value.Tag;
import io.mrawk.runtime.value.Values;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.Language;
import io.mrawk.text.MemoryLimit;
import io.mrawk.text.Str;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A column of numbers, strings or times. It reads nothing until a value is asked for. */
final class LeafColumn extends Column.Stored implements HeldBytes.Part {
  private final Schema.Leaf leaf;
  private final ValueType type;
  private final Schema schema;
  private @Nullable ChunkDecoder decoder;

  /** The first row after the row group that is being decoded. */
  private long groupEnd;

  /** How many entries the batch has, and outside a list, the row of the first. */
  private int size;

  private long first;

  /** Within a list, the next entry of the batch, and the next row that an entry will start. */
  private int next;

  private long nextRow;

  /** The dictionary's values that have been converted, or null while there are none. */
  private @Nullable Str @Nullable [] texts;

  private double @Nullable [] numbers;

  LeafColumn(Schema.Leaf leaf, Schema schema) {
    super(leaf.definition());
    this.leaf = leaf;
    this.schema = schema;
    type = leaf.type();
    leaves.add(this);
  }

  private ChunkDecoder batch() {
    return Objects.requireNonNull(decoder);
  }

  private int entryOf(long row) {
    if (row < first || row - first >= size) {
      decodeBatchOf(row);
    }
    return (int) (row - first);
  }

  private void decodeBatchOf(long row) {
    if (row < first || row >= groupEnd) {
      startGroupOf(row);
    }
    while (row - first >= size) {
      first += size;
      decodeBatch(row - first);
      requireEntry();
    }
  }

  private void startGroupOf(long row) {
    Footer footer = schema.footer;
    int group = footer.groupOf(row);
    size = 0;
    next = 0;
    texts = null;
    numbers = null;
    try {
      decoder = decoder == null ? new ChunkDecoder(leaf, footer, schema.unpacker) : decoder;
      decoder.start(footer.groups.get(group).columns.get(leaf.index()));
    } catch (RuntimeException e) {
      throw failure(e);
    }
    groupEnd = footer.firstRows[group + 1];
    first = footer.firstRows[group];
    nextRow = first;
  }

  private void decodeBatch(long mostSkipped) {
    size = 0;
    next = 0;
    schema.control.poll();
    try {
      first += batch().skip(mostSkipped);
      size = batch().nextBatch();
    } catch (IOException | RuntimeException | OutOfMemoryError e) {
      throw failure(e);
    }
  }

  private void requireEntry() {
    if (next == size) {
      throw failure(new Damage("it has fewer values than rows"));
    }
  }

  private Fault failure(Throwable cause) {
    // The decoder may be anywhere in a page, so a later read starts the group again.
    groupEnd = 0;
    // A failure of the host's has stopped the run, and is the one to report.
    schema.control.poll();
    return Damage.report("column \"" + leaf.name() + "\" of " + schema.footer.name, cause);
  }

  @Override
  long levelIn(long row) {
    int entry = entryOf(row);
    return batch().definitions[entry];
  }

  @Override
  Object value(long row) {
    int entry = entryOf(row);
    return type.kind == ValueType.Kind.INTEGER
            && isPresent(entry)
            && type.isPlainNumber(valueAt(entry))
        ? Tag.NUMBER
        : textAt(entry);
  }

  boolean hasNumber(long row) {
    return type.isNumber && isPresent(entryOf(row));
  }

  private boolean isPresent(int entry) {
    return batch().definitions[entry] == definition;
  }

  private long valueAt(int entry) {
    ChunkDecoder batch = batch();
    return batch.usesDictionary ? batch.dictionary[(int) batch.values[entry]] : batch.values[entry];
  }

  @Override
  double number(long row, Language language) {
    int entry = entryOf(row);
    if (!type.isNumber || !isPresent(entry)) {
      return Values.number(textAt(entry), 0, language);
    }
    ChunkDecoder batch = batch();
    if (!batch.usesDictionary) {
      return type.number(batch.values[entry], batch.bytes);
    }
    return (numbers == null ? convertDictionary() : numbers)[(int) batch.values[entry]];
  }

  private double[] convertDictionary() {
    long[] dictionary = batch().dictionary;
    MemoryLimit.claim((long) Double.BYTES * dictionary.length);
    numbers = new double[dictionary.length];
    for (int i = 0; i < dictionary.length; i++) {
      numbers[i] = type.number(dictionary[i], batch().bytes);
    }
    return numbers;
  }

  @Override
  Str text(long row) {
    return textAt(entryOf(row));
  }

  private Str textAt(int entry) {
    ChunkDecoder batch = batch();
    if (!isPresent(entry)) {
      return JsonStr.NULL;
    }
    if (!batch.usesDictionary) {
      return type.text(batch.values[entry], batch.bytes, schema.scratch);
    }
    int index = (int) batch.values[entry];
    Str known = texts == null ? null : texts[index];
    return known == null ? convert(index) : known;
  }

  private Str convert(int index) {
    ChunkDecoder batch = batch();
    if (texts == null) {
      MemoryLimit.claim((long) HeldBytes.REFERENCE * batch.dictionary.length);
      texts = new Str[batch.dictionary.length];
    }
    Str text = type.text(batch.dictionary[index], batch.bytes, schema.scratch);
    texts[index] = text;
    return text;
  }

  @Override
  void append(long row, ByteBuilder out) {
    int entry = entryOf(row);
    ChunkDecoder batch = batch();
    if (batch.usesDictionary || !isPresent(entry)) {
      out.append(textAt(entry));
    } else {
      type.append(batch.values[entry], batch.bytes, out);
    }
  }

  /** Within a list, moves to the first entry of a row. */
  void seek(long row) {
    if (row < nextRow || row >= groupEnd) {
      startGroupOf(row);
    }
    while (nextRow < row || nextRepetition() > 0) {
      skipEntry();
    }
  }

  /** The depth of the list that the next entry continues, or 0 if the row has no more. */
  long nextRepetition() {
    if (next == size) {
      decodeBatch(0);
    }
    return size == 0 ? 0 : batch().repetitions[next];
  }

  long nextLevel() {
    nextRepetition();
    requireEntry();
    return batch().definitions[next];
  }

  void skipEntry() {
    nextRow += nextRepetition() == 0 ? 1 : 0;
    requireEntry();
    next++;
  }

  @Override
  void writePresent(JsonWriter json) {
    json.write(textAt(next), 0);
    skipEntry();
  }

  @Override
  public void addTo(HeldBytes held) {
    held.addValue(decoder);
    held.add(numbers == null ? 0 : (long) Double.BYTES * numbers.length);
    if (texts != null) {
      held.addValues(texts);
    }
  }
}
