package io.mrawk.row;

import io.mrawk.runtime.value.JsonStr;
import io.mrawk.runtime.value.TableValue;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.ExactText;
import io.mrawk.text.Str;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;

/**
 * Adds to an input's columns those of its folders, as dt=2026-03-01 gives the column dt. They have
 * only a name, and the input's own column of that name comes first.
 */
public final class FolderColumns extends Columns {
  private static final String HIVES_NULL = "__HIVE_DEFAULT_PARTITION__";

  private final Columns own;
  private final List<Str> names;
  private final List<Str> values;
  private final IntPredicate isAssigned;

  /** For each name, the field that a script has added under it, or else 0. */
  private final int[] added;

  /** {@code isAssigned} says whether the script has assigned a field of the current record. */
  public FolderColumns(Columns own, Map<Str, Str> folders, IntPredicate isAssigned) {
    this.own = own;
    this.isAssigned = isAssigned;
    names = new ArrayList<>(folders.keySet());
    values = new ArrayList<>(folders.values());
    added = new int[names.size()];
  }

  /** The values that the folders in a file's name give, by name. Of two, the inner one counts. */
  public static Map<Str, Str> of(String file) {
    Map<Str, Str> folders = new LinkedHashMap<>();
    for (int start = 0, end; (end = file.indexOf('/', start)) >= 0; start = end + 1) {
      int sign = file.indexOf('=', start);
      if (sign > start && sign < end) {
        String text = file.substring(sign + 1, end);
        Str value = unescape(text);
        folders.put(
            unescape(file.substring(start, sign)),
            text.equals(HIVES_NULL)
                ? JsonStr.NULL
                : new TableValue(value.bytes, value.start, value.end));
      }
    }
    return folders;
  }

  /** Hive writes a byte that a name cannot hold as % and two hexadecimal digits. */
  private static Str unescape(String escaped) {
    Str text = ExactText.encode(escaped);
    ByteBuilder plain = new ByteBuilder();
    for (int at = 0; at < text.length(); at++) {
      int high = Character.digit(text.peek(at + 1), 16);
      int low = Character.digit(text.peek(at + 2), 16);
      boolean isEscape = text.at(at) == '%' && high >= 0 && low >= 0;
      plain.append(isEscape ? high << 4 | low : text.at(at));
      at += isEscape ? 2 : 0;
    }
    return plain.take(0);
  }

  /** As in a header, a name may differ in case and outer blanks. */
  private int indexOf(Str name) {
    int index = names.indexOf(name);
    for (int i = 0; index < 0 && own instanceof NamedColumns && i < names.size(); i++) {
      index = NamedColumns.loose(names.get(i)).equals(NamedColumns.loose(name)) ? i : -1;
    }
    return index;
  }

  @Override
  public int find(Str name, boolean isLiteral, Row row) {
    int index = own instanceof NamedColumns && own.has(name, row) ? -1 : indexOf(name);
    if (index < 0) {
      return own.find(name, isLiteral, row);
    }
    return isLiteral ? COMPUTED - index : inRow(index, row);
  }

  @Override
  public int findLiteral(int site, Str name, Row row) {
    int column = super.findLiteral(site, name, row);
    return column > COMPUTED ? column : inRow(COMPUTED - column, row);
  }

  /** A record of JSON may have the name itself, and a script may have assigned to it. */
  private int inRow(int index, Row row) {
    if (!(own instanceof NamedColumns) && own.has(names.get(index), row)) {
      return own.find(names.get(index), false, row);
    }
    return added[index] > 0 && isAssigned.test(added[index]) ? added[index] : COMPUTED - index;
  }

  @Override
  public Str value(int column, Row row) {
    return values.get(COMPUTED - column);
  }

  @Override
  public boolean has(Str name, Row row) {
    return own.has(name, row) || indexOf(name) >= 0;
  }

  /** Whether a name selects a folder's value in this row. */
  public boolean isOfFolder(Str name, Row row) {
    return indexOf(name) >= 0 && !own.has(name, row);
  }

  @Override
  public int findToAssign(Str name, boolean isLiteral, Row row) {
    int field = own.findToAssign(name, isLiteral, row);
    int index = indexOf(name);
    if (index >= 0) {
      added[index] = field;
    }
    return field;
  }
}
