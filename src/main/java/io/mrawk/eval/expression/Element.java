package io.mrawk.eval.expression;

import io.mrawk.eval.RunState;
import io.mrawk.runtime.value.AwkArray;
import io.mrawk.runtime.value.Tag;
import io.mrawk.runtime.value.Values;
import io.mrawk.syntax.Operator;
import io.mrawk.syntax.Span;
import io.mrawk.text.Str;

/** {@code container[key]}. Even reading one makes it. */
public record Element(Place container, Key key, Span span) implements Place {
  @Override
  public Object value(RunState state) {
    AwkArray array = container.array(state);
    int cell = key.cell(state, array, true);
    if (array.isNumber(cell)) {
      state.number = array.plainNumberAt(cell);
      return Tag.NUMBER;
    }
    if (array.valueAt(cell) instanceof Str text) {
      return text;
    }
    state.number = array.numberAt(cell);
    return scalarAt(array, cell);
  }

  @Override
  public double number(RunState state) {
    Object value = value(state);
    return value == Tag.NUMBER ? state.number : Values.number(value, state.number, state.language);
  }

  @Override
  public boolean test(RunState state) {
    Object value = value(state);
    return value == Tag.NUMBER
        ? state.number != 0
        : Values.truth(value, state.number, state.language);
  }

  /** Reading an element gives it no type, so {@code if (!a[i]) a[i][j] = 1} works. */
  Object scalarAt(AwkArray array, int cell) {
    Object value = array.valueAt(cell);
    if (value instanceof AwkArray) {
      throw Reference.notScalar(span);
    }
    return value == Tag.UNTYPED ? Tag.UNSET : value;
  }

  @Override
  public void store(RunState state, Object value, double number) {
    AwkArray array = container.array(state);
    int cell = key.cell(state, array, true);
    if (value == Tag.NUMBER && array.isNumber(cell)) {
      array.setPlainNumber(cell, number);
    } else {
      scalarAt(array, cell);
      array.set(cell, value, number);
    }
  }

  @Override
  public double update(RunState state, Operator operator, double operand, boolean returnsOld) {
    AwkArray array = container.array(state);
    int cell = key.cell(state, array, true);
    if (!array.isNumber(cell)) {
      array.set(
          cell,
          Tag.NUMBER,
          Values.number(scalarAt(array, cell), array.numberAt(cell), state.language));
    }
    double old = array.plainNumberAt(cell);
    double updated = Arithmetic.apply(operator, old, operand, state.language);
    array.setPlainNumber(cell, updated);
    return returnsOld ? old : updated;
  }

  @Override
  public Object argument(RunState state) {
    AwkArray array = container.array(state);
    int cell = key.cell(state, array, true);
    Object value = array.valueAt(cell);
    state.number = array.numberAt(cell);
    return value == Tag.UNTYPED ? new Reference(Places.element(array, cell, span)) : value;
  }

  @Override
  public AwkArray array(RunState state) {
    AwkArray array = container.array(state);
    int cell = key.cell(state, array, true);
    Object value = array.valueAt(cell);
    if (value instanceof AwkArray inner) {
      return inner;
    }
    if (value != Tag.UNTYPED) {
      throw Reference.notArray(span);
    }
    AwkArray inner = new AwkArray(true);
    array.setObject(cell, inner);
    return inner;
  }

  @Override
  public Place pinned(RunState state) {
    AwkArray array = container.array(state);
    return Places.element(array, key.cell(state, array, true), span);
  }
}
