package io.mrawk.eval;

import io.mrawk.format.line.Fields;
import io.mrawk.host.Sources;
import io.mrawk.row.Columns;
import io.mrawk.row.Row;
import io.mrawk.row.TextRow;
import io.mrawk.row.ValueRow;
import io.mrawk.runtime.Fault;
import io.mrawk.runtime.value.HeldBytes;
import io.mrawk.runtime.value.InputStr;
import io.mrawk.runtime.value.Tag;
import io.mrawk.runtime.value.Value;
import io.mrawk.runtime.value.Values;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.Language;
import io.mrawk.text.LimitException;
import io.mrawk.text.MemoryLimit;
import io.mrawk.text.Separator;
import io.mrawk.text.Str;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * {@code $0} and its fields: a row, and over it what the script has assigned. The text of {@code
 * $0} is joined from the fields only when a script reads it.
 */
public final class CurrentRecord {
  public Row row;

  /** What finds a column of the row by its name. */
  public Columns columns = new Columns();

  private final SpecialSettings settings;
  private final Sources sources;
  private final Language language;

  /** The columns of the main input, which serve each row that has none of its own. */
  private Columns headerColumns = columns;

  /** The row, or the last one that was text. It takes the text that is assigned to {@code $0}. */
  private TextRow textRow;

  /** Values that a script assigned, by field number; null where the row's value stands. */
  private @Nullable Object[] assigned = new Object[1];

  private double[] assignedNumbers = new double[1];

  /** No field from this number on has an assigned value. */
  private int assignedBound;

  /** The text of {@code $0} once it has been joined from the fields. */
  private @Nullable Str joined;

  /** Whether the text of {@code $0} has yet to be joined from the fields. */
  private boolean stale;

  private int widthAsRead;

  CurrentRecord(SpecialSettings settings, Sources sources, Language language) {
    this.settings = settings;
    this.language = language;
    this.sources = sources;
    textRow = sources.newRow();
    row = textRow;
    changeRow(textRow);
    remember(0, Str.EMPTY, 0);
  }

  /** Starts on a new record. */
  @SuppressWarnings("ReferenceEquality")
  public void set(Row next) {
    if (assignedBound > 0) {
      forgetAssignments();
    }
    if (next != row || next != textRow) {
      changeRow(next);
    }
  }

  @SuppressWarnings("ReferenceEquality")
  private void changeRow(Row next) {
    row = next;
    Columns own = next.columns == null ? headerColumns : next.columns;
    // Storing a reference costs a collector barrier, and most rows share their columns.
    if (columns != own) {
      columns = own;
    }
    if (next instanceof TextRow text) {
      textRow = text;
    } else {
      widthAsRead = next.count;
      markStale();
    }
  }

  /** Starts on a new record, which is read as the last text was. */
  public void set(Str text) {
    textRow.set(text.bytes, text.start, text.end);
    set(textRow);
  }

  void useColumns(Columns ofHeader) {
    headerColumns = ofHeader;
    // The last row of a Parquet file keeps its names, in case the next input has no records.
    boolean keepsOwn = row.columns != null || (columns.hasTypes() && !(row instanceof TextRow));
    columns = keepsOwn ? columns : ofHeader;
  }

  private void forgetAssignments() {
    for (int field = 0; field < assignedBound; field++) {
      assigned[field] = null;
    }
    assignedBound = 0;
    stale = false;
    joined = null;
  }

  /** Whether a script has assigned the field, so that the row's value is out of date. */
  public boolean isAssigned(int field) {
    return field < assignedBound && field >= 0 && assigned[field] != null;
  }

  /** Whether the script has left the record as it was read. */
  public boolean isUnchanged() {
    return assignedBound == 0;
  }

  /** Whether every field is the input's text, and so a number if it looks like one. */
  public boolean isAsRead() {
    return assignedBound == 0 && textRow.hasPlainFields();
  }

  /** Any field, or the record if {@code field} is 0. Its number is {@link #numberOf}. */
  public Object value(int field) {
    if (field < 0) {
      return columns.value(field, row);
    }
    if (field == 0) {
      join();
    }
    Object value = field < assignedBound ? assigned[field] : null;
    if (value != null) {
      return value;
    }
    if (field == 0) {
      return joined == null ? new InputStr(textRow.bytes, textRow.start, textRow.end) : joined;
    }
    return field <= row.count || field <= row.countAll() ? row.value(field) : Str.EMPTY;
  }

  public double numberOf(int field) {
    if (isAssigned(field)) {
      return assignedNumbers[field];
    }
    return field > 0 && field <= row.count && row.value(field) instanceof Tag
        ? row.number(field, language)
        : 0;
  }

  public Str text() {
    if (stale) {
      join();
    }
    return joined == null ? new Str(textRow.bytes, textRow.start, textRow.end) : joined;
  }

  /** What {@code $0} would be for another row. */
  public Str textOf(Row other) {
    CurrentRecord record = new CurrentRecord(settings, sources, language);
    record.set(other);
    return new InputStr(record.text());
  }

  /** Appends {@code $0} with no string made on the way. */
  public void appendTo(ByteBuilder out) {
    if (stale) {
      appendFields(out, null);
    } else if (joined == null) {
      out.append(textRow.bytes, textRow.start, textRow.end);
    } else {
      out.append(joined);
    }
  }

  /**
   * Appends {@code $0} in the format of the output, which it may have been read in.
   *
   * @param order the fields in the order in which to print them, or null for their own
   */
  public void print(ByteBuilder out, int @Nullable [] order) {
    boolean isInFormat =
        settings.quoting == null || textRow.isDelimitedBy(settings.outputFieldSeparator);
    if (isInFormat && order == null) {
      appendTo(out);
    } else if (isInFormat && order != null && !isEdited()) {
      textRow.appendInOrder(order, out);
    } else {
      appendFields(out, order);
    }
  }

  /** Whether {@code $0} is joined from the fields, and is not text that was read or assigned. */
  boolean isEdited() {
    return stale || joined != null;
  }

  /** Adds each field to a row, or the record if it is not divided into fields. */
  public void addFieldsTo(ValueRow fields, int @Nullable [] order) {
    boolean isDivided = isEdited() || textRow.hasPlainFields();
    for (int i = isDivided ? 1 : 0; i <= (isDivided ? row.countAll() : 0); i++) {
      fields.add(new Value(value(fieldAt(i, order)), numberOf(fieldAt(i, order))));
    }
  }

  private static int fieldAt(int position, int @Nullable [] order) {
    return order == null || position > order.length ? position : order[position - 1];
  }

  /** Makes the text of {@code $0} final. It must be called before OFS or CONVFMT changes. */
  public void join() {
    if (stale) {
      ByteBuilder text = new ByteBuilder(textRow.end - textRow.start + Long.SIZE);
      appendFields(text, null);
      joined = new Str(text.array(), 0, text.length());
      stale = false;
      // The script made this text, so it is no numeric string. In mawk a lone field keeps its type.
      if (row.count == 1 && language == Language.MAWK) {
        remember(0, value(1), numberOf(1));
      }
    }
  }

  private void appendFields(ByteBuilder out, int @Nullable [] order) {
    Separator separator = settings.outputFieldSeparator;
    for (int i = 1, count = row.countAll(); i <= count; i++) {
      int field = fieldAt(i, order);
      if (i > 1) {
        out.append(separator);
      }
      int mark = out.length();
      Object value = field < assignedBound ? assigned[field] : null;
      if (value == null) {
        row.append(field, out, settings.conversionFormat);
      } else {
        Values.append(out, value, assignedNumbers[field], settings.conversionFormat);
      }
      settings.quote(out, mark, count == 1);
    }
  }

  /** Assigns {@code $0} a value whose text is given. */
  public void assignRecord(Str text, Object value, double number) {
    set(text);
    remember(0, value, number);
  }

  /** Assigns a field from 1 up. */
  public void assignField(int field, Object value, double number) {
    noteWidth();
    if (field > row.countAll()) {
      setCount(field);
    }
    remember(field, value, number);
    markStale();
  }

  /** How many fields the row had before the script changed any. */
  int widthAsRead() {
    return widthAsRead;
  }

  /** Assigns NF. */
  public void setCount(int count) {
    if (count < 0) {
      throw new Fault("NF cannot be negative");
    }
    if (count > Fields.MAX_COUNT) {
      throw new LimitException(
          "a record cannot grow past the limit of " + Fields.MAX_COUNT + " fields");
    }
    noteWidth();
    for (int field = count, known = row.countAll(); field > known; field--) {
      remember(field, Str.EMPTY, 0);
    }
    row.count = count;
    if (assignedBound > count + 1) {
      Arrays.fill(assigned, count + 1, assignedBound, null);
      assignedBound = count + 1;
    }
    markStale();
  }

  private void noteWidth() {
    if (!isEdited()) {
      widthAsRead = row.countAll();
    }
  }

  private void markStale() {
    assigned[0] = null;
    assignedBound = Math.max(assignedBound, 1);
    stale = true;
  }

  private void remember(int field, Object value, double number) {
    if (field >= assigned.length) {
      int length = field + field / 2 + Long.BYTES;
      MemoryLimit.claim((long) length * (HeldBytes.REFERENCE + Double.BYTES));
      assigned = Arrays.copyOf(assigned, length);
      assignedNumbers = Arrays.copyOf(assignedNumbers, assigned.length);
    }
    assigned[field] = value;
    assignedNumbers[field] = number;
    assignedBound = Math.max(assignedBound, field + 1);
  }

  /**
   * The record for {@link #restore}: its text, its value, and its fields if they are not the
   * text's.
   */
  public List<Value> save() {
    List<Value> saved = new ArrayList<>();
    saved.add(Value.of(text()));
    for (int field = 0; field <= (joined == null ? 0 : row.countAll()); field++) {
      saved.add(new Value(value(field), numberOf(field)));
    }
    return saved;
  }

  /** Becomes the record that another run of the script has saved. */
  public void restore(List<Value> saved) {
    Str text = (Str) saved.get(0).content();
    set(text);
    if (saved.size() > 2) {
      ValueRow fields = new ValueRow();
      for (Value field : saved.subList(2, saved.size())) {
        fields.add(field);
      }
      set(fields);
      stale = false;
      joined = text;
    }
    remember(0, saved.get(1).content(), saved.get(1).number());
  }

  void addTo(HeldBytes held) {
    row.addTo(held);
    held.addValue(joined);
    held.addValues(assigned);
    held.add((long) Double.BYTES * assignedNumbers.length);
  }
}
