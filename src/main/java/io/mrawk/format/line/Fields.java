package io.mrawk.format.line;

import io.mrawk.format.Format;
import io.mrawk.row.TextRow;
import io.mrawk.runtime.value.HeldBytes;
import io.mrawk.runtime.value.InputStr;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.Language;
import io.mrawk.text.LimitException;
import io.mrawk.text.MemoryLimit;
import io.mrawk.text.NumberFormat;
import io.mrawk.text.Numbers;
import io.mrawk.text.Str;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A row whose fields are slices of text. It is split only as far as a script looks. */
public class Fields extends TextRow {
  /** The most fields that a record may have, and so the highest that a script may assign. */
  public static final int MAX_COUNT = 100_000_000;

  /** Where splitting goes on; or after {@link #setScanned}, the number of fields negated. */
  int position;

  private FieldSplitter splitter;

  /** Where each record gets its splitter, so that a change of FS takes effect with the next. */
  private final @Nullable Lines lines;

  /** What the fields are slices of: the text, unless a splitter has had to change them. */
  byte[] fieldBytes = Str.EMPTY.bytes;

  /** Each field's start and end. */
  int[] bounds = new int[4];

  /** The field that {@link #comparable} has last parsed, or 0, and its result. */
  private int parsedField;

  private double parsedNumber;

  public Fields() {
    this(BlankSplitter.INSTANCE, null);
  }

  public Fields(FieldSplitter splitter, @Nullable Lines lines) {
    this.splitter = splitter;
    this.lines = lines;
  }

  @Override
  public final void set(byte[] text, int from, int to) {
    setText(text, from, to);
    if (fieldBytes != text) {
      fieldBytes = text;
    }
    if (lines != null && splitter != lines.splitter()) {
      splitter = lines.splitter();
    }
    position = from;
    parsedField = 0;
    count = 0;
    complete = from == to;
  }

  @Override
  public void findFields(int wanted) {
    splitter.split(this, wanted);
  }

  /** Splits all of a text. */
  public final void split(Str text, FieldSplitter by) {
    set(text.bytes, text.start, text.end);
    if (!complete) {
      by.split(this, Integer.MAX_VALUE);
    }
  }

  /**
   * Becomes a record whose bounds have been written into the array from {@link #reserve}.
   *
   * @param usable how many of them are right; the splitter starts again for any later field
   */
  public final void setScanned(byte[] text, int from, int to, int usable, int all) {
    set(text, from, to);
    if (!complete) {
      count = usable;
      complete = usable == all;
      position = -all;
    }
  }

  /** Whether the fields so far are from {@link #setScanned}. */
  public final boolean isScanned() {
    return position < 0;
  }

  @Override
  public int width() {
    return complete || !isScanned() ? countAll() : -position;
  }

  @Override
  public boolean isSplitAtBlanks() {
    return splitter == BlankSplitter.INSTANCE;
  }

  @Override
  public void appendInOrder(int[] fields, ByteBuilder out) {
    countAll();
    Format format = splitter instanceof Format own ? own : null;
    Str delimiter = format == null ? null : format.delimiter();
    Str between = delimiter == null ? separator(1) : delimiter;
    for (int i = 0; i < fields.length; i++) {
      out.append(i == 0 ? Str.EMPTY : between);
      int mark = out.length();
      out.append(fields[i] <= count ? value(fields[i]) : Str.EMPTY);
      if (format != null) {
        format.quote(out, mark, between, false);
      }
    }
  }

  /**
   * Takes all the bounds from {@link #setScanned} as fields of a copy of the text, and returns
   * that.
   */
  public final byte[] copyScanned() {
    count = -position;
    complete = true;
    for (int i = 2; i <= 2 * count + 1; i++) {
      bounds[i] -= start;
    }
    fieldBytes = new Str(bytes, start, end).copy().bytes;
    return fieldBytes;
  }

  public final void setEnd(int field, int at) {
    bounds[2 * field + 1] = at;
  }

  /** Has the bounds of the fields refer to other bytes than the text's. */
  public final void useFieldBytes(byte[] other) {
    fieldBytes = other;
  }

  @Override
  public boolean hasPlainFields() {
    return true;
  }

  @Override
  public boolean isDelimitedBy(Str delimiter) {
    return splitter.readsPlainCsv(delimiter);
  }

  @Override
  public InputStr value(int field) {
    return new InputStr(fieldBytes, start(field), end(field));
  }

  /** A script often uses a field several times in a row, so the last one's number is kept. */
  @Override
  public final double comparable(int field, Language language) {
    if (field != parsedField) {
      parsedNumber = Numbers.parseWhole(fieldBytes, start(field), end(field), language);
      parsedField = field;
    }
    return parsedNumber;
  }

  @Override
  public double number(int field, Language language) {
    double whole = comparable(field, language);
    return Double.isNaN(whole)
        ? Numbers.parse(fieldBytes, start(field), end(field), language)
        : whole;
  }

  @Override
  public Str text(int field, NumberFormat format, ByteBuilder scratch) {
    return new Str(fieldBytes, start(field), end(field));
  }

  @Override
  public void append(int field, ByteBuilder out, NumberFormat format) {
    out.append(fieldBytes, start(field), end(field));
  }

  public final int start(int field) {
    return bounds[2 * field];
  }

  public final int end(int field) {
    return bounds[2 * field + 1];
  }

  /** What lies after a field, or before the first if {@code field} is 0. */
  public final InputStr separator(int field) {
    return new InputStr(
        bytes, field == 0 ? start : end(field), field == count ? end : start(field + 1));
  }

  public final void add(int from, int to) {
    int[] room = reserve(1);
    count++;
    room[2 * count] = from;
    room[2 * count + 1] = to;
  }

  /** The array of bounds, with room for {@code more} fields. */
  public final int[] reserve(int more) {
    if (more >= (bounds.length >> 1) - count) {
      grow(more);
    }
    return bounds;
  }

  private void grow(int more) {
    if (count > MAX_COUNT) {
      throw new LimitException("a record has more than the limit of " + MAX_COUNT + " fields");
    }
    int length = Math.min(3 * (count + more + 1), 2 * (MAX_COUNT + more + 2));
    MemoryLimit.claim((long) Integer.BYTES * length);
    bounds = Arrays.copyOf(bounds, length);
  }

  @Override
  public void addTo(HeldBytes held) {
    held.addValue(fieldBytes);
    held.add((long) Integer.BYTES * bounds.length);
    held.addValue(bytes);
  }
}
