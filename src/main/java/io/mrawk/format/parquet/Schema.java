package io.mrawk.format.parquet;

import io.mrawk.runtime.Control;
import io.mrawk.runtime.value.HeldBytes;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.MemoryLimit;
import io.mrawk.text.Str;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;

/** The columns that one thread reads a file through, built from the tree in its footer. */
final class Schema implements HeldBytes.Part {
  /** Levels must fit in a byte. */
  private static final int DEEPEST = 250;

  private static final int BYTES_PER_COLUMN = 512;
  private static final int INT96_BYTES = 12;

  /**
   * A column of the file that holds values.
   *
   * @param index its place in a row group
   * @param width the bytes of one value, or 0 if that varies
   * @param definition the definition level of an entry that has a value
   * @param repetition how many lists it lies within
   */
  record Leaf(
      String name,
      int index,
      Type physical,
      int width,
      ValueType type,
      int definition,
      int repetition) {
    boolean hasBytes() {
      return physical == Type.BYTE_ARRAY
          || physical == Type.FIXED_LEN_BYTE_ARRAY
          || physical == Type.INT96;
    }
  }

  final Footer footer;
  final Control control;
  final PageUnpacker unpacker = new PageUnpacker();
  final ByteBuilder scratch = new ByteBuilder();

  /** A row as a struct. */
  final StructColumn root;

  /** The footer lists the tree's elements depth first, and this is the next of them. */
  private int next;

  private int leaves;
  private int depth;

  Schema(Footer footer, Control control) {
    this.footer = footer;
    this.control = control;
    MemoryLimit.claim((long) BYTES_PER_COLUMN * footer.schema.size());
    root = struct(footer.schema.get(next++), 0, 0);
  }

  private StructColumn struct(SchemaElement group, int definition, int repetition) {
    Damage.require(group.num_children > 0, "a group has no columns");
    List<Str> names = new ArrayList<>();
    List<Column.Stored> members = new ArrayList<>();
    for (int i = 0; i < group.num_children; i++) {
      names.add(Str.of(footer.schema.get(next).name));
      members.add(field(definition, repetition));
    }
    return new StructColumn(definition, names, members, control);
  }

  /**
   * The next element, within a parent that has these levels. A repeated one is a list by itself.
   */
  private Column.Stored field(int definition, int repetition) {
    SchemaElement element = footer.schema.get(next++);
    if (element.repetition_type == FieldRepetitionType.REPEATED) {
      return new ListColumn(
          definition,
          repetition + 1,
          null,
          content(element, definition + 1, repetition + 1),
          control);
    }
    return content(
        element,
        definition + (element.repetition_type == FieldRepetitionType.OPTIONAL ? 1 : 0),
        repetition);
  }

  private Column.Stored content(SchemaElement element, int definition, int repetition) {
    if (element.num_children == 0) {
      return leaf(element, definition, repetition);
    }
    Damage.require(++depth < DEEPEST && definition < DEEPEST, "its columns nest too deeply");
    boolean wrapsEntries =
        element.num_children == 1
            && footer.schema.get(next).repetition_type == FieldRepetitionType.REPEATED;
    Column.Stored column =
        wrapsEntries && (isList(element) || isMap(element))
            ? list(element, definition, repetition + 1)
            : struct(element, definition, repetition);
    depth--;
    return column;
  }

  private static boolean isList(SchemaElement group) {
    return group.converted_type == ConvertedType.LIST
        || (group.logicalType != null && group.logicalType.isSetLIST());
  }

  private static boolean isMap(SchemaElement group) {
    return group.converted_type == ConvertedType.MAP
        || group.converted_type == ConvertedType.MAP_KEY_VALUE
        || (group.logicalType != null && group.logicalType.isSetMAP());
  }

  /**
   * The repeated group within a list mostly wraps the element. Early writers made it the element.
   */
  private ListColumn list(SchemaElement group, int definition, int repetition) {
    SchemaElement entry = footer.schema.get(next++);
    Column.Stored key =
        isMap(group) && entry.num_children == 2 ? field(definition + 1, repetition) : null;
    boolean wrapsElement =
        key != null
            || (entry.num_children == 1
                && footer.schema.get(next).repetition_type != FieldRepetitionType.REPEATED
                && !entry.name.equals("array")
                && !entry.name.equals(group.name + "_tuple"));
    Column.Stored element =
        wrapsElement
            ? field(definition + 1, repetition)
            : content(entry, definition + 1, repetition);
    return new ListColumn(definition, repetition, key, element, control);
  }

  private LeafColumn leaf(SchemaElement element, int definition, int repetition) {
    int width =
        switch (element.type) {
          case BOOLEAN, BYTE_ARRAY -> 0;
          case INT32, FLOAT -> Integer.BYTES;
          case INT64, DOUBLE -> Long.BYTES;
          case INT96 -> INT96_BYTES;
          case FIXED_LEN_BYTE_ARRAY -> element.type_length;
        };
    Damage.require(
        width > 0 || element.type != Type.FIXED_LEN_BYTE_ARRAY, "a size is out of range");
    return new LeafColumn(
        new Leaf(
            element.name,
            leaves++,
            element.type,
            width,
            new ValueType(element),
            definition,
            repetition),
        this);
  }

  @Override
  public void addTo(HeldBytes held) {
    held.add((long) BYTES_PER_COLUMN * footer.schema.size());
    held.addValues(root.leaves.toArray());
  }
}
