package io.mrawk.format.parquet;

import io.mrawk.format.json.JsonWriter;
import io.mrawk.runtime.Control;
import io.mrawk.runtime.value.JsonStr;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.Str;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A list, which reads as a JSON array, or a map, which reads as an object. */
final class ListColumn extends Column.Stored {
  private final int depth;
  private final Column.@Nullable Stored key;
  private final Column.Stored element;
  private final JsonWriter own;

  /** The leaves only move forward, so the last row's value is kept for a second read. */
  private long knownRow = -1;

  private long knownLevel;
  private Str known = JsonStr.NULL;

  /**
   * @param depth 1 for the outermost list
   * @param key null unless it is a map
   */
  ListColumn(
      int definition,
      int depth,
      Column.@Nullable Stored key,
      Column.Stored element,
      Control control) {
    super(definition);
    this.depth = depth;
    this.key = key;
    this.element = element;
    own = new JsonWriter(new ByteBuilder(), control);
    leaves.addAll(key == null ? List.of() : key.leaves);
    leaves.addAll(element.leaves);
  }

  @Override
  long levelIn(long row) {
    text(row);
    return knownLevel;
  }

  @Override
  Str text(long row) {
    if (row != knownRow) {
      for (LeafColumn leaf : leaves) {
        leaf.seek(row);
      }
      knownLevel = leaves.get(0).nextLevel();
      own.out().setLength(0);
      writeNext(own);
      Str text = own.out().take(0);
      known =
          knownLevel < definition ? JsonStr.NULL : new JsonStr(text.bytes, text.start, text.end);
      knownRow = row;
    }
    return known;
  }

  @Override
  void writePresent(JsonWriter json) {
    LeafColumn first = leaves.get(0);
    json.out().append(key == null ? '[' : '{');
    if (first.nextLevel() == definition) {
      skipNext();
    } else {
      writeEntry(json);
      while (first.nextRepetition() == depth) {
        json.out().append(',');
        writeEntry(json);
      }
    }
    json.out().append(key == null ? ']' : '}');
  }

  private void writeEntry(JsonWriter json) {
    if (key != null) {
      ByteBuilder out = json.out();
      int mark = out.length();
      key.writeNext(json);
      if (out.array()[mark] != '"') {
        json.write(out.take(mark), 0);
      }
      out.append(':');
    }
    element.writeNext(json);
  }
}
