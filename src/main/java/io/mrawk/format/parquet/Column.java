package io.mrawk.format.parquet;

import io.mrawk.format.json.JsonWriter;
import io.mrawk.runtime.value.JsonStr;
import io.mrawk.runtime.value.Values;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.Language;
import io.mrawk.text.Str;
import java.util.ArrayList;
import java.util.List;

/** A column of a file, or a part of a nested one. It gives its value in the row of any number. */
abstract class Column {
  /** A string, or {@link Tag#NUMBER} to go with {@link #number}. */
  Object value(long row) {
    return text(row);
  }

  abstract Str text(long row);

  double number(long row, Language language) {
    return Values.number(text(row), 0, language);
  }

  void append(long row, ByteBuilder out) {
    out.append(text(row));
  }

  /** The value of a folder, or of a row whose file has been closed. */
  static final class Constant extends Column {
    private final Str text;

    Constant(Str text) {
      this.text = text;
    }

    @Override
    Str text(long row) {
      return text;
    }
  }

  /**
   * A column that is stored. Within a list or map it has any number of values in a row, so the
   * outermost list reads it with {@link #writeNext} in place of the methods above.
   */
  abstract static class Stored extends Column {
    /** The definition level from which on it is not null. */
    final int definition;

    /** The columns that hold its values. Each of them shows which values and lists are there. */
    final List<LeafColumn> leaves = new ArrayList<>();

    Stored(int definition) {
      this.definition = definition;
    }

    /** The definition level of the first leaf's first entry in a row. */
    abstract long levelIn(long row);

    /** Takes the next value from the leaves, and writes it as JSON. */
    final void writeNext(JsonWriter json) {
      if (leaves.get(0).nextLevel() < definition) {
        skipNext();
        json.write(JsonStr.NULL, 0);
      } else {
        writePresent(json);
      }
    }

    abstract void writePresent(JsonWriter json);

    /** A null or an empty list has one entry in each leaf. */
    final void skipNext() {
      for (LeafColumn leaf : leaves) {
        leaf.skipEntry();
      }
    }
  }
}
