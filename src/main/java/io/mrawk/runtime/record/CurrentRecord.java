package io.mrawk.runtime.record;

import io.mrawk.runtime.Dialect;
import io.mrawk.runtime.SpecialSettings;
import io.mrawk.runtime.json.JsonDocument;
import io.mrawk.runtime.value.HeldBytes;
import io.mrawk.runtime.value.InputStr;
import io.mrawk.runtime.value.Value;
import io.mrawk.runtime.value.Values;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.Language;
import io.mrawk.text.LimitException;
import io.mrawk.text.MemoryLimit;
import io.mrawk.text.Str;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * {@code $0} and its fields. The record is split only as far as a script looks, and joined again
 * only when a script reads it after assigning a field.
 */
public final class CurrentRecord {

  private final SpecialSettings settings;
  private final Fields fields = new Fields();

  /** A change of FS takes effect with the next record. */
  private FieldSplitter splitter;

  private final boolean isJson;

  /** These are made on first use, so that other scripts never load the parser. */
  private @Nullable JsonDocument json;

  private @Nullable JsonDocument otherJson;

  private byte[] bytes = Str.EMPTY.bytes;
  private int start;
  private int end;

  /** Values that a script assigned, by field number; null where the input's text stands. */
  private @Nullable Object[] assigned = new Object[1];

  private double[] assignedNumbers = new double[1];

  /** No field from this number on has an assigned value. */
  private int assignedBound;

  /** Whether the text of {@code $0} has yet to be joined from the fields. */
  private boolean stale;

  /** Whether the fields may differ from those that the text of {@code $0} has. */
  private boolean edited;

  public CurrentRecord(SpecialSettings settings) {
    this.settings = settings;
    isJson = settings.dialect.input().isJson();
    // FS still holds for split().
    splitter = isJson ? JsonLines.FORMAT : settings.splitter();
    assigned[0] = Str.EMPTY;
    assignedBound = 1;
  }

  /** Starts on a new record. */
  public void set(byte[] text, int from, int to) {
    if (bytes != text) {
      bytes = text;
    }
    if (splitter != settings.splitter() && !isJson) {
      splitter = settings.splitter();
    }
    start = from;
    end = to;
    fields.reset(text, from, to);
    if (assignedBound > 0) {
      forgetAssignments();
    }
  }

  /** Becomes empty, and drops what was parsed of any text. */
  public void forget() {
    set(Str.EMPTY.bytes, 0, 0);
    json = null;
    otherJson = null;
  }

  private void forgetAssignments() {
    Arrays.fill(assigned, 0, assignedBound, null);
    assignedBound = 0;
    stale = false;
    edited = false;
  }

  /** NF. */
  public int count() {
    splitTo(Integer.MAX_VALUE);
    return fields.count;
  }

  /** Splits until there are {@code wanted} fields, or no more. */
  public void splitTo(int wanted) {
    if (!fields.complete) {
      splitter.split(fields, wanted);
    }
  }

  /**
   * Whether a script has assigned the field, so that its text in {@link #fields} is out of date.
   */
  public boolean isAssigned(int field) {
    return field < assignedBound && assigned[field] != null;
  }

  /** Whether every field is the input's text, and so a number if it looks like one. */
  public boolean isAsRead() {
    return assignedBound == 0 && !isJson;
  }

  public Fields fields() {
    return fields;
  }

  /** Any field, or the record if {@code field} is 0. Its number is {@link #numberOf}. */
  public Object value(int field) {
    if (field == 0) {
      join();
    }
    Object value = field < assignedBound ? assigned[field] : null;
    if (value != null) {
      return value;
    }
    if (field == 0) {
      return new InputStr(bytes, start, end);
    }
    if (field > fields.count) {
      splitTo(field);
    }
    return field <= fields.count ? fields.field(field) : Str.EMPTY;
  }

  public double numberOf(int field) {
    return field < assignedBound ? assignedNumbers[field] : 0;
  }

  public Str text() {
    if (stale) {
      join();
    }
    return new Str(bytes, start, end);
  }

  /** {@code $0} as JSON. */
  public JsonDocument json() {
    join();
    if (json == null) {
      json = new JsonDocument();
    }
    return json.of(bytes, start, end);
  }

  /** Any text as JSON, without losing what has been parsed of the record. */
  public JsonDocument jsonOf(Str text) {
    if (text.bytes == bytes && text.start == start && text.end == end && !stale) {
      return json();
    }
    if (otherJson == null) {
      otherJson = new JsonDocument();
    }
    return otherJson.of(text.bytes, text.start, text.end);
  }

  /** Appends {@code $0} with no string made on the way. */
  public void appendTo(ByteBuilder out) {
    if (stale) {
      appendFields(out);
    } else {
      out.append(bytes, start, end);
    }
  }

  /** Appends {@code $0} in the format of the output, which it may have been read in. */
  public void print(ByteBuilder out) {
    Dialect dialect = settings.dialect;
    if (dialect.output() == Lines.PLAIN
        || settings.outputFieldSeparator.equals(dialect.input().delimiter())) {
      appendTo(out);
    } else {
      appendFields(out);
    }
  }

  /** Settles the text of {@code $0}. It must be called before OFS or CONVFMT changes. */
  public void join() {
    if (stale) {
      ByteBuilder joined = new ByteBuilder(end - start + Long.SIZE);
      appendFields(joined);
      bytes = joined.array();
      start = 0;
      end = joined.length();
      stale = false;
      // The script made this text, so it is no numeric string. In mawk a lone field keeps its type.
      if (fields.count == 1 && settings.dialect.language() == Language.MAWK) {
        assigned[0] = isAssigned(1) ? assigned[1] : null;
        assignedNumbers[0] = numberOf(1);
      } else {
        assigned[0] = new Str(bytes, start, end);
      }
    }
  }

  private void appendFields(ByteBuilder out) {
    Str separator = settings.outputFieldSeparator;
    Format format = settings.dialect.output();
    for (int field = 1, count = count(); field <= count; field++) {
      if (field > 1) {
        out.appendSeparator(separator);
      }
      int mark = out.length();
      Object value = field < assignedBound ? assigned[field] : null;
      if (value == null) {
        out.append(fields.bytes, fields.start(field), fields.end(field));
      } else {
        Values.append(out, value, assignedNumbers[field], settings.conversionFormat);
      }
      format.quote(out, mark, separator, count == 1);
    }
  }

  /** Assigns {@code $0} a value whose text is given. */
  public void assignRecord(Str text, Object value, double number) {
    set(text.bytes, text.start, text.end);
    remember(0, value, number);
  }

  /** Assigns a field from 1 up. */
  public void assignField(int field, Object value, double number) {
    if (field > count()) {
      setCount(field);
    }
    remember(field, value, number);
    markStale();
  }

  /** Assigns NF. */
  public void setCount(int count) {
    if (count > Fields.MAX_COUNT) {
      throw new LimitException(
          "a record cannot grow past the limit of " + Fields.MAX_COUNT + " fields");
    }
    while (count() < count) {
      fields.add(0, 0);
      remember(fields.count, Str.EMPTY, 0);
    }
    fields.count = count;
    if (assignedBound > count + 1) {
      Arrays.fill(assigned, count + 1, assignedBound, null);
      assignedBound = count + 1;
    }
    markStale();
  }

  private void markStale() {
    assigned[0] = null;
    assignedBound = Math.max(assignedBound, 1);
    stale = true;
    edited = true;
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

  /** The record for {@link #restore}: its text, its value, and its fields if any was changed. */
  public List<Value> save() {
    List<Value> saved = new ArrayList<>();
    saved.add(Value.of(text()));
    for (int field = 0; field <= (edited ? count() : 0); field++) {
      saved.add(new Value(value(field), numberOf(field)));
    }
    return saved;
  }

  /** Becomes the record that another run of the script has saved. */
  public void restore(List<Value> saved) {
    Str text = (Str) saved.get(0).content();
    set(text.bytes, text.start, text.end);
    if (saved.size() > 2) {
      fields.reset(text.bytes, text.start, text.start);
      for (int field = 1; field < saved.size() - 1; field++) {
        assignField(field, saved.get(field + 1).content(), saved.get(field + 1).number());
      }
      stale = false;
    }
    remember(0, saved.get(1).content(), saved.get(1).number());
  }

  public void addTo(HeldBytes held) {
    fields.addTo(held);
    if (json != null) {
      json.addTo(held);
    }
    if (otherJson != null) {
      otherJson.addTo(held);
    }
    held.addValue(bytes);
    held.addValues(assigned);
    held.add((long) Double.BYTES * assignedNumbers.length);
  }
}
