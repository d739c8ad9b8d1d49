package io.mrawk.eval.expression;

import io.mrawk.eval.RunState;
import io.mrawk.runtime.value.AwkArray;
import io.mrawk.runtime.value.Tag;
import io.mrawk.runtime.value.Values;
import io.mrawk.syntax.Operator;
import io.mrawk.syntax.Span;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.NumberFormat;
import io.mrawk.text.Str;

/** A global, or a parameter of the current function. */
public record Variable(int slot, boolean local, Span span) implements Place {
  int index(RunState state) {
    return local ? state.base + slot : slot;
  }

  @Override
  public Object value(RunState state) {
    int index = index(state);
    Object value = state.values[index];
    if (value == Tag.NUMBER) {
      state.number = state.numbers[index];
      return Tag.NUMBER;
    }
    return value instanceof Str ? value : asScalar(state, index, span);
  }

  @Override
  public double number(RunState state) {
    int index = index(state);
    return state.values[index] == Tag.NUMBER
        ? state.numbers[index]
        : Values.number(value(state), state.number, state.language);
  }

  @Override
  public Str text(RunState state) {
    return state.values[index(state)] instanceof Str text
        ? text
        : state.textOf(value(state), state.number);
  }

  @Override
  public boolean test(RunState state) {
    Object value = value(state);
    return value == Tag.NUMBER
        ? state.number != 0
        : Values.truth(value, state.number, state.language);
  }

  @Override
  public void append(RunState state, ByteBuilder out, NumberFormat format) {
    Object value = value(state);
    if (value instanceof Str text) {
      out.append(text);
    } else {
      Values.append(out, value, state.number, format);
    }
  }

  /** Settles that a slot holding neither a plain number nor a string is a scalar. */
  static Object asScalar(RunState state, int index, Span span) {
    Object value = state.values[index];
    if (value == Tag.UNSET || value == Tag.BOOLEAN) {
      state.number = state.numbers[index];
      return value;
    }
    if (Reference.resolve(state, value) instanceof AwkArray) {
      throw Reference.notScalar(span);
    }
    if (value instanceof Reference reference) {
      reference.origin().value(state);
    }
    state.values[index] = Tag.UNSET;
    state.numbers[index] = 0;
    state.number = 0;
    return Tag.UNSET;
  }

  @Override
  public void store(RunState state, Object value, double number) {
    int index = index(state);
    Object old = state.values[index];
    if (old != value) {
      if (old != Tag.NUMBER && !(old instanceof Str)) {
        asScalar(state, index, span);
      }
      state.values[index] = value;
    }
    state.numbers[index] = number;
  }

  @Override
  public double update(RunState state, Operator operator, double operand, boolean returnsOld) {
    double old = number(state);
    double updated = Arithmetic.apply(operator, old, operand, state.language);
    store(state, Tag.NUMBER, updated);
    return returnsOld ? old : updated;
  }

  @Override
  public Object argument(RunState state) {
    int index = index(state);
    Object value = state.values[index];
    state.number = state.numbers[index];
    return value == Tag.UNTYPED ? new Reference(Places.absolute(index, span)) : value;
  }

  @Override
  public AwkArray array(RunState state) {
    int index = index(state);
    return state.values[index] instanceof AwkArray array ? array : asArray(state, index, span);
  }

  static AwkArray asArray(RunState state, int index, Span span) {
    Object value = state.values[index];
    if (value != Tag.UNTYPED && !(value instanceof Reference)) {
      throw Reference.notArray(span);
    }
    AwkArray array =
        value instanceof Reference reference ? reference.origin().array(state) : new AwkArray();
    state.values[index] = array;
    return array;
  }
}
