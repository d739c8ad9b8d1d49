package io.mrawk.run;

import io.mrawk.row.Row;
import io.mrawk.runtime.value.HeldBytes;
import io.mrawk.runtime.value.Tag;
import io.mrawk.runtime.value.Value;
import io.mrawk.runtime.value.Values;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.Language;
import io.mrawk.text.NumberFormat;
import io.mrawk.text.Str;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A row of Java's values. Each is converted only if the script reads it. */
public final class JavaRow extends Row {
  /*
   * These are never assigned again, but are not final. On ARM a final field costs a memory barrier for
   * each row that is made.
   */
  private @Nullable Object[] values;
  private JavaValues converter;

  /** Null if the columns have the names that the run gives them. */
  public @Nullable List<Str> names;

  /** The values must never change. */
  JavaRow(@Nullable Object[] values, @Nullable List<Str> names, JavaValues converter) {
    this.values = values;
    this.names = names;
    this.converter = converter;
    count = values.length;
  }

  /** Undoes what a script has assigned to NF. */
  JavaRow asPushed() {
    count = values.length;
    return this;
  }

  List<Str> texts() {
    List<Str> texts = new ArrayList<>();
    for (int column = 1; column <= count; column++) {
      texts.add(text(column, NumberFormat.DEFAULT, new ByteBuilder()));
    }
    return texts;
  }

  /** A column as a string or a {@link Value}, which then stands in its place. */
  private Object converted(int column) {
    Object given = values[column - 1];
    if (given instanceof Str || given instanceof Value) {
      return given;
    }
    Object value = given instanceof String text ? JavaValues.input(text) : converter.scalar(given);
    values[column - 1] = value;
    return value;
  }

  /** Whether a value is a number that needs no conversion. A long one may have too many digits. */
  private static boolean isPlainNumber(@Nullable Object value) {
    return value instanceof Integer || value instanceof Double;
  }

  @Override
  public Object value(int column) {
    Object value = isPlainNumber(values[column - 1]) ? Tag.NUMBER : converted(column);
    return value instanceof Value boxed ? boxed.content() : value;
  }

  @Override
  public double number(int column, Language language) {
    if (values[column - 1] instanceof Number number && isPlainNumber(number)) {
      return number.doubleValue();
    }
    return Values.number(
        value(column), converted(column) instanceof Value boxed ? boxed.number() : 0, language);
  }

  /** A string that is only printed is never converted, unless it needs encoding. */
  @Override
  public void append(int column, ByteBuilder out, NumberFormat format) {
    int mark = out.length();
    if (!(values[column - 1] instanceof String text && out.appendAscii(text))) {
      out.setLength(mark);
      super.append(column, out, format);
    }
  }

  @Override
  public void addTo(HeldBytes held) {
    held.add((long) HeldBytes.REFERENCE * values.length);
  }
}
