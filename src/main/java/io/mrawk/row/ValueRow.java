package io.mrawk.row;

import io.mrawk.runtime.value.HeldBytes;
import io.mrawk.runtime.value.InputStr;
import io.mrawk.runtime.value.Value;
import io.mrawk.runtime.value.Values;
import io.mrawk.text.Language;
import io.mrawk.text.Str;
import java.util.ArrayList;
import java.util.List;

/** A row of values that were never text: one that a host pushes, or that a script prints. */
public class ValueRow extends Row {
  private final List<Value> values = new ArrayList<>();

  /** A row of strings from the input. */
  public static ValueRow ofInput(List<Str> texts) {
    ValueRow row = new ValueRow();
    for (Str text : texts) {
      row.add(Value.of(new InputStr(text)));
    }
    return row;
  }

  public final void add(Value value) {
    values.add(value);
    count++;
  }

  /** A field, counted from 1. */
  public final Value get(int column) {
    return values.get(column - 1);
  }

  @Override
  public final Object value(int column) {
    return get(column).content();
  }

  @Override
  public final double number(int column, Language language) {
    return Values.number(value(column), get(column).number(), language);
  }

  @Override
  public final void addTo(HeldBytes held) {
    for (Value value : values) {
      held.addValue(value.content());
    }
  }
}
