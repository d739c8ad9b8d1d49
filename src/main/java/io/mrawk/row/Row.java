package io.mrawk.row;

import io.mrawk.runtime.value.HeldBytes;
import io.mrawk.runtime.value.InputStr;
import io.mrawk.runtime.value.Tag;
import io.mrawk.runtime.value.Values;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.Language;
import io.mrawk.text.NumberFormat;
import io.mrawk.text.Str;
import org.jspecify.annotations.Nullable;

/**
 * One record, which answers for its own columns so that the evaluator need not know its format.
 * Columns from 1 up are fields. A negative column has only a name, as a value within JSON does.
 */
public abstract class Row implements HeldBytes.Part {
  /** How many fields have been found so far. */
  public int count;

  /** Whether {@link #count} is all the fields that there are. */
  public boolean complete = true;

  /** What finds a column by name; null if the header of the main input does. */
  public @Nullable Columns columns;

  /** Finds fields until there are {@code wanted}, or no more. Call this only while not complete. */
  public void findFields(int wanted) {}

  /** How many fields there are. */
  public final int countAll() {
    if (!complete) {
      findFields(Integer.MAX_VALUE);
    }
    return count;
  }

  /** A string, or a {@link Tag} that goes with {@link #number}. The column must have been found. */
  public abstract Object value(int column);

  /** The column as a number if it compares as one, and otherwise a NaN. */
  public double comparable(int column, Language language) {
    Object value = value(column);
    if (value instanceof InputStr input) {
      return input.whole(language);
    }
    return value == Tag.NUMBER ? number(column, language) : Double.NaN;
  }

  public double number(int column, Language language) {
    return Values.number(value(column), 0, language);
  }

  /** The column as a string. A number is written with the format, by way of the scratch buffer. */
  public Str text(int column, NumberFormat format, ByteBuilder scratch) {
    Object value = value(column);
    return value instanceof Str text
        ? text
        : Values.text(value, number(column, Language.GAWK), format, scratch);
  }

  public void append(int column, ByteBuilder out, NumberFormat format) {
    Object value = value(column);
    Values.append(out, value, value instanceof Tag ? number(column, Language.GAWK) : 0, format);
  }
}
