package io.mrawk.format.line;

import io.mrawk.runtime.value.InputStr;
import io.mrawk.runtime.value.TableValue;
import io.mrawk.runtime.value.Values;
import io.mrawk.text.Language;
import io.mrawk.text.Numbers;
import org.jspecify.annotations.Nullable;

/** The fields of a row under a header, which are {@link TableValue}s. */
public final class TableFields extends Fields {
  private final boolean skipsSpaces;

  public TableFields(FieldSplitter splitter, @Nullable Lines lines, boolean skipsSpaces) {
    super(splitter, lines);
    this.skipsSpaces = skipsSpaces;
  }

  @Override
  public void findFields(int wanted) {
    super.findFields(Integer.MAX_VALUE);
    for (int field = 2; skipsSpaces && field <= count; field++) {
      while (start(field) < end(field) && fieldBytes[start(field)] == ' ') {
        bounds[2 * field]++;
      }
    }
  }

  @Override
  public InputStr value(int field) {
    return new TableValue(fieldBytes, start(field), end(field));
  }

  @Override
  public double number(int field, Language language) {
    double whole = comparable(field, language);
    return Numbers.isNumeric(whole) ? whole : Values.number(value(field), 0, language);
  }
}
