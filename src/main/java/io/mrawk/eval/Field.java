package io.mrawk.eval;

import io.mrawk.runtime.Fault;
import io.mrawk.runtime.Fields;
import io.mrawk.runtime.Tag;
import io.mrawk.runtime.Values;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.NumberFormat;
import io.mrawk.text.Numbers;
import io.mrawk.text.Str;
import org.jspecify.annotations.Nullable;

/** {@code $index}, or {@code $constant} if there is no index. */
record Field(@Nullable Expr index, int constant, boolean isLiteralName) implements Place {
  /** Splitting a few fields further now is cheaper than starting again for them. */
  static final int LOOK_AHEAD = 8;

  int select(Frame frame) {
    if (index == null) {
      return constant;
    }
    Object value = index.value(frame);
    double number = value == Tag.NUMBER ? frame.number : numberFor(frame, value);
    if (number <= -1 || Double.isNaN(number)) {
      throw new Fault("there is no field $" + frame.textOf(Tag.NUMBER, number));
    }
    return (int) number;
  }

  double numberFor(Frame frame, Object value) {
    return frame.columns != null && value instanceof Str name
        ? frame.columns.number(name, isLiteralName, frame.record)
        : Values.number(value, frame.number, frame.language);
  }

  /**
   * Whether the field is the input's text. The test for splitting stands here, where each copy of
   * the class has its own profile, so that the JIT compiles the splitter into only the first use.
   */
  boolean hasText(Frame frame, int field) {
    if (field > frame.fields.count()) {
      frame.record.splitTo(Math.max(field, Math.min(field + LOOK_AHEAD, frame.lastFieldUsed)));
      if (field > frame.fields.count()) {
        return false;
      }
    }
    return field != 0 && !frame.record.isAssigned(field);
  }

  @Override
  public Object value(Frame frame) {
    int field = select(frame);
    if (hasText(frame, field)) {
      return frame.fields.field(field);
    }
    frame.number = frame.record.numberOf(field);
    return frame.record.value(field);
  }

  @Override
  public double number(Frame frame) {
    int field = select(frame);
    if (hasText(frame, field)) {
      Fields fields = frame.fields;
      return Numbers.parse(fields.bytes(), fields.start(field), fields.end(field), frame.language);
    }
    return Values.number(frame.record.value(field), frame.record.numberOf(field), frame.language);
  }

  @Override
  public Str text(Frame frame) {
    int field = select(frame);
    if (hasText(frame, field)) {
      Fields fields = frame.fields;
      return new Str(fields.bytes(), fields.start(field), fields.end(field));
    }
    return field == 0
        ? frame.record.text()
        : frame.textOf(frame.record.value(field), frame.record.numberOf(field));
  }

  @Override
  public void append(Frame frame, ByteBuilder out, NumberFormat format) {
    int field = select(frame);
    if (hasText(frame, field)) {
      Fields fields = frame.fields;
      out.append(fields.bytes(), fields.start(field), fields.end(field));
    } else if (field == 0) {
      frame.record.appendTo(out);
    } else {
      Values.append(out, frame.record.value(field), frame.record.numberOf(field), format);
    }
  }

  @Override
  public void store(Frame frame, Object value, double number) {
    int field = select(frame);
    if (field == 0) {
      frame.record.assignRecord(frame.textOf(value, number), value, number);
    } else {
      frame.record.assignField(field, value, number);
    }
  }

  @Override
  public Place pinned(Frame frame) {
    return index == null ? this : Places.field(select(frame));
  }
}
