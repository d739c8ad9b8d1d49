package io.mrawk.format.parquet;

import io.mrawk.row.Row;
import io.mrawk.runtime.value.HeldBytes;
import io.mrawk.runtime.value.JsonStr;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.Language;
import io.mrawk.text.NumberFormat;
import io.mrawk.text.Str;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A row of a file. Its fields are the file's columns, and then those of the file's folders. */
final class ParquetRow extends Row {
  /** The negative column of each member of a struct that lies within no list, by its path. */
  final Map<Str, Integer> members = new HashMap<>();

  /** Counted from 0 in the file, or -1 before the first. */
  long number = -1;

  private final Column[] all;

  /** Where column 0 would lie in {@link #all}. */
  private final int zero;

  private final int fields;

  ParquetRow(Schema schema, Collection<Str> folderValues) {
    List<Column> list = new ArrayList<>();
    addMembers(schema.root, "", list);
    Collections.reverse(list);
    zero = list.size();
    list.add(new Column.Constant(Str.EMPTY));
    list.addAll(schema.root.members);
    for (Str value : folderValues) {
      list.add(new Column.Constant(value));
    }
    all = list.toArray(new Column[0]);
    fields = all.length - 1 - zero;
  }

  private void addMembers(StructColumn struct, String prefix, List<Column> list) {
    for (int i = 0; i < struct.members.size(); i++) {
      String path = prefix + struct.names.get(i);
      if (!prefix.isEmpty()) {
        list.add(struct.members.get(i));
        members.putIfAbsent(Str.of(path), -list.size());
      }
      if (struct.members.get(i) instanceof StructColumn inner) {
        addMembers(inner, path + ".", list);
      }
    }
  }

  /** A script may have changed the count of fields by assigning NF. */
  void moveTo(long row) {
    number = row;
    count = fields;
  }

  /** Lets go of the file. It first reads each value if the script may still want it. */
  void detach(boolean keepsValues) {
    for (int i = 0; i < all.length; i++) {
      all[i] = new Column.Constant(keepsValues && number >= 0 ? all[i].text(number) : JsonStr.NULL);
    }
  }

  @Override
  public Object value(int column) {
    return all[zero + column].value(number);
  }

  @Override
  public double comparable(int column, Language language) {
    return all[zero + column] instanceof LeafColumn leaf && leaf.hasNumber(number)
        ? leaf.number(number, language)
        : super.comparable(column, language);
  }

  @Override
  public double number(int column, Language language) {
    return all[zero + column].number(number, language);
  }

  @Override
  public Str text(int column, NumberFormat format, ByteBuilder scratch) {
    return all[zero + column].text(number);
  }

  @Override
  public void append(int column, ByteBuilder out, NumberFormat format) {
    all[zero + column].append(number, out);
  }

  @Override
  public void addTo(HeldBytes held) {
    for (Column column : all) {
      held.addValue(column instanceof Column.Constant ? column.text(number) : null);
    }
  }
}
