package io.mrawk.eval;

import io.mrawk.runtime.AwkArray;
import io.mrawk.runtime.Tag;
import io.mrawk.runtime.Values;
import io.mrawk.syntax.Operator;
import io.mrawk.syntax.Span;
import io.mrawk.text.Str;

/** {@code container[key]}. Even reading one makes it. */
record Element(Place container, Key key, Span span) implements Place {
  @Override
  public Object value(Frame frame) {
    AwkArray array = container.array(frame);
    int cell = key.cell(frame, array, true);
    Object value = array.valueAt(cell);
    if (value == Tag.NUMBER) {
      frame.number = array.numberAt(cell);
      return Tag.NUMBER;
    }
    return value instanceof Str ? value : asScalar(frame, array, cell);
  }

  @Override
  public double number(Frame frame) {
    Object value = value(frame);
    return value == Tag.NUMBER ? frame.number : Values.number(value, frame.number);
  }

  @Override
  public boolean test(Frame frame) {
    Object value = value(frame);
    return value == Tag.NUMBER ? frame.number != 0 : Values.truth(value, frame.number);
  }

  Object asScalar(Frame frame, AwkArray array, int cell) {
    Object value = array.valueAt(cell);
    if (value instanceof AwkArray) {
      throw Reference.notScalar(span);
    }
    // Reading an element gives it no type, so "if (!a[i]) a[i][j] = 1" works.
    frame.number = value == Tag.BOOLEAN ? array.numberAt(cell) : 0;
    return value == Tag.UNTYPED ? Tag.UNSET : value;
  }

  @Override
  public void store(Frame frame, Object value, double number) {
    AwkArray array = container.array(frame);
    int cell = key.cell(frame, array, true);
    Object old = array.valueAt(cell);
    if (old != value) {
      if (old instanceof AwkArray) {
        throw Reference.notScalar(span);
      }
      array.setValue(cell, value instanceof Str text ? text.compact() : value);
    }
    array.setNumber(cell, number);
  }

  @Override
  public double update(Frame frame, Operator operator, double operand, boolean returnsOld) {
    AwkArray array = container.array(frame);
    int cell = key.cell(frame, array, true);
    Object value = array.valueAt(cell);
    double old = array.numberAt(cell);
    if (value != Tag.NUMBER) {
      if (value instanceof AwkArray) {
        throw Reference.notScalar(span);
      }
      old = Values.number(value, old);
      array.setValue(cell, Tag.NUMBER);
    }
    double updated = Arithmetic.apply(operator, old, operand);
    array.setNumber(cell, updated);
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
    array.setValue(cell, inner);
    return inner;
  }

  @Override
  public Place pinned(Frame frame) {
    AwkArray array = container.array(frame);
    return Places.element(array, key.cell(frame, array, true), span);
  }
}
