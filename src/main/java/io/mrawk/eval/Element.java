package io.mrawk.eval;

import io.mrawk.runtime.AwkArray;
import io.mrawk.runtime.Tag;
import io.mrawk.runtime.Values;
import io.mrawk.syntax.Operator;
import io.mrawk.syntax.Span;

/** {@code container[key]}. Even reading one makes it. */
record Element(Place container, Key key, Span span) implements Place {
  @Override
  public Object value(Frame frame) {
    AwkArray array = container.array(frame);
    int cell = key.cell(frame, array, true);
    if (array.isNumber(cell)) {
      frame.number = array.plainNumberAt(cell);
      return Tag.NUMBER;
    }
    Object value = scalarAt(array, cell);
    frame.number = array.numberAt(cell);
    return value;
  }

  @Override
  public double number(Frame frame) {
    Object value = value(frame);
    return value == Tag.NUMBER ? frame.number : Values.number(value, frame.number, frame.language);
  }

  @Override
  public boolean test(Frame frame) {
    Object value = value(frame);
    return value == Tag.NUMBER
        ? frame.number != 0
        : Values.truth(value, frame.number, frame.language);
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
  public void store(Frame frame, Object value, double number) {
    AwkArray array = container.array(frame);
    int cell = key.cell(frame, array, true);
    if (value == Tag.NUMBER && array.isNumber(cell)) {
      array.setPlainNumber(cell, number);
    } else {
      scalarAt(array, cell);
      array.set(cell, value, number);
    }
  }

  @Override
  public double update(Frame frame, Operator operator, double operand, boolean returnsOld) {
    AwkArray array = container.array(frame);
    int cell = key.cell(frame, array, true);
    if (!array.isNumber(cell)) {
      array.set(
          cell,
          Tag.NUMBER,
          Values.number(scalarAt(array, cell), array.numberAt(cell), frame.language));
    }
    double old = array.plainNumberAt(cell);
    double updated = Arithmetic.apply(operator, old, operand, frame.language);
    array.setPlainNumber(cell, updated);
    return returnsOld ? old : updated;
  }

  @Override
  public Object argument(Frame frame) {
    AwkArray array = container.array(frame);
    int cell = key.cell(frame, array, true);
    Object value = array.valueAt(cell);
    frame.number = array.numberAt(cell);
    return value == Tag.UNTYPED ? new Reference(Places.element(array, cell, span)) : value;
  }

  @Override
  public AwkArray array(Frame frame) {
    AwkArray array = container.array(frame);
    int cell = key.cell(frame, array, true);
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
  public Place pinned(Frame frame) {
    AwkArray array = container.array(frame);
    return Places.element(array, key.cell(frame, array, true), span);
  }
}
