package io.mrawk.run;

import io.mrawk.format.json.JsonWriter;
import io.mrawk.jvm.JavaRecords;
import io.mrawk.runtime.Options;
import io.mrawk.runtime.value.AwkArray;
import io.mrawk.runtime.value.Value;
import io.mrawk.text.ExactText;
import io.mrawk.text.Str;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes rows of lists, maps and Java records. */
public final class JavaRows {
  private final JavaValues converter;

  /** The names that the run gives its columns, or null. */
  private final @Nullable List<String> columns;

  /**
   * The names of the last row that had its own. Rows mostly repeat them, and so share one header.
   */
  private List<?> lastKeys = List.of();

  private List<Str> lastNames = List.of();

  public JavaRows(JavaValues converter, Options options) {
    this.converter = converter;
    columns =
        options.columnNames == null
            ? null
            : options.columnNames.stream().map(ExactText::decode).toList();
  }

  /**
   * Throws IllegalArgumentException for any other kind of object, or a list of the wrong length.
   */
  public JavaRow of(Object row) {
    if (row instanceof List<?> list) {
      if (columns != null && list.size() != columns.size()) {
        throw new IllegalArgumentException(
            "the row has " + list.size() + " values for " + columns.size() + " columns");
      }
      return make(copyOf(list), null);
    }
    Map<?, ?> map = row instanceof Map<?, ?> given ? given : JavaRecords.components(row);
    if (map == null) {
      throw new IllegalArgumentException(
          "a row is a List, a Map or a record, not " + row.getClass().getName());
    }
    if (columns == null) {
      return make(map.values().toArray(new Object[0]), namesOf(map.keySet()));
    }
    @Nullable Object[] values = new Object[columns.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = map.get(columns.get(i));
    }
    return make(values, null);
  }

  private static @Nullable Object[] copyOf(List<?> list) {
    Object[] values = list.toArray();
    // Before Java 9, some lists give an array of their elements' own type.
    return values.getClass() == Object[].class ? values : list.toArray(new Object[0]);
  }

  private synchronized List<Str> namesOf(Collection<?> keys) {
    List<?> ordered = Arrays.asList(keys.toArray());
    if (!ordered.equals(lastKeys)) {
      lastKeys = ordered;
      lastNames = ordered.stream().map(key -> ExactText.encode(String.valueOf(key))).toList();
    }
    return lastNames;
  }

  /** A value that its owner could change later is copied now. One that is nested becomes JSON. */
  private JavaRow make(@Nullable Object[] values, @Nullable List<Str> names) {
    for (int i = 0; i < values.length; i++) {
      Object given = values[i];
      if (!(given instanceof String
          || given instanceof Double
          || given instanceof Integer
          || given instanceof Long)) {
        Value value = converter.toAwk(given);
        values[i] =
            value.content() instanceof AwkArray array ? Value.of(JsonWriter.text(array)) : value;
      }
    }
    return new JavaRow(values, names, converter);
  }
}
