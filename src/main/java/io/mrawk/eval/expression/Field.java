package io.mrawk.eval.expression;

import io.mrawk.eval.RunState;
import io.mrawk.eval.node.Expr;
import io.mrawk.eval.node.Place;
import io.mrawk.runtime.Fault;
import io.mrawk.runtime.record.Fields;
import io.mrawk.runtime.value.Tag;
import io.mrawk.runtime.value.Values;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.NumberFormat;
import io.mrawk.text.Numbers;
import io.mrawk.text.Str;
import org.jspecify.annotations.Nullable;

/** {@code $index}, or {@code $constant} if there is no index. */
public record Field(@Nullable Expr index, int constant, boolean isLiteralName) implements Place {
  /** Splitting a few fields further now is cheaper than starting again for them. */
  static final int LOOK_AHEAD = 8;

  int select(RunState state) {
    if (index == null) {
      return constant;
    }
    Object value = index.value(state);
    double number = value == Tag.NUMBER ? state.number : numberFor(state, value);
    if (number <= -1 || Double.isNaN(number)) {
      throw new Fault("there is no field $" + state.textOf(Tag.NUMBER, number));
    }
    return (int) number;
  }

  double numberFor(RunState state, Object value) {
    return state.columns != null && value instanceof Str name
        ? state.columns.number(name, isLiteralName, state.record)
        : Values.number(value, state.number, state.language);
  }

  /**
   * Whether the field is the input's text. The test for splitting stands here, where each copy of
   * the class has its own profile, so that the JIT compiles the splitter into only the first use.
   */
  boolean hasText(RunState state, int field) {
    if (field > state.fields.count()) {
      state.record.splitTo(Math.max(field, Math.min(field + LOOK_AHEAD, state.lastFieldUsed)));
      if (field > state.fields.count()) {
        return false;
      }
    }
    return field != 0 && !state.record.isAssigned(field);
  }

  @Override
  public Object value(RunState state) {
    int field = select(state);
    if (hasText(state, field)) {
      return state.fields.field(field);
    }
    state.number = state.record.numberOf(field);
    return state.record.value(field);
  }

  @Override
  public double number(RunState state) {
    int field = select(state);
    if (hasText(state, field)) {
      Fields fields = state.fields;
      return Numbers.parse(fields.bytes(), fields.start(field), fields.end(field), state.language);
    }
    return Values.number(state.record.value(field), state.record.numberOf(field), state.language);
  }

  @Override
  public Str text(RunState state) {
    int field = select(state);
    if (hasText(state, field)) {
      Fields fields = state.fields;
      return new Str(fields.bytes(), fields.start(field), fields.end(field));
    }
    return field == 0
        ? state.record.text()
        : state.textOf(state.record.value(field), state.record.numberOf(field));
  }

  @Override
  public void append(RunState state, ByteBuilder out, NumberFormat format) {
    int field = select(state);
    if (hasText(state, field)) {
      Fields fields = state.fields;
      out.append(fields.bytes(), fields.start(field), fields.end(field));
    } else if (field == 0) {
      state.record.appendTo(out);
    } else {
      Values.append(out, state.record.value(field), state.record.numberOf(field), format);
    }
  }

  @Override
  public void store(RunState state, Object value, double number) {
    int field = select(state);
    if (field == 0) {
      state.record.assignRecord(state.textOf(value, number), value, number);
    } else {
      state.record.assignField(field, value, number);
    }
  }

  @Override
  public Place pinned(RunState state) {
    return index == null ? this : Places.field(select(state));
  }
}
