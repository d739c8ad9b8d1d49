package io.mrawk.eval;

import io.mrawk.runtime.AwkArray;
import io.mrawk.runtime.Tag;
import io.mrawk.runtime.Values;
import io.mrawk.syntax.Operator;
import io.mrawk.syntax.Span;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.NumberFormat;
import io.mrawk.text.Str;

/** A global, or a parameter of the current function. */
record Variable(int slot, boolean local, Span span) implements Place {
  int index(Frame frame) {
    return local ? frame.base + slot : slot;
  }

  @Override
  public Object value(Frame frame) {
    int index = index(frame);
    Object value = frame.values[index];
    if (value == Tag.NUMBER) {
      frame.number = frame.numbers[index];
      return Tag.NUMBER;
    }
    return value instanceof Str ? value : asScalar(frame, index, span);
  }

  @Override
  public double number(Frame frame) {
    int index = index(frame);
    return frame.values[index] == Tag.NUMBER
        ? frame.numbers[index]
        : Values.number(value(frame), frame.number, frame.language);
  }

  @Override
  public Str text(Frame frame) {
    return frame.values[index(frame)] instanceof Str text
        ? text
        : frame.textOf(value(frame), frame.number);
  }

  @Override
  public boolean test(Frame frame) {
    Object value = value(frame);
    return value == Tag.NUMBER
        ? frame.number != 0
        : Values.truth(value, frame.number, frame.language);
  }

  @Override
  public void append(Frame frame, ByteBuilder out, NumberFormat format) {
    Object value = value(frame);
    if (value instanceof Str text) {
      out.append(text);
    } else {
      Values.append(out, value, frame.number, format);
    }
  }

  /** Settles that a slot holding neither a plain number nor a string is a scalar. */
  static Object asScalar(Frame frame, int index, Span span) {
    Object value = frame.values[index];
    if (value == Tag.UNSET || value == Tag.BOOLEAN) {
      frame.number = frame.numbers[index];
      return value;
    }
    if (Reference.resolve(frame, value) instanceof AwkArray) {
      throw Reference.notScalar(span);
    }
    if (value instanceof Reference reference) {
      reference.origin().value(frame);
    }
    frame.values[index] = Tag.UNSET;
    frame.numbers[index] = 0;
    frame.number = 0;
    return Tag.UNSET;
  }

  @Override
  public void store(Frame frame, Object value, double number) {
    int index = index(frame);
    Object old = frame.values[index];
    if (old != value) {
      if (old != Tag.NUMBER && !(old instanceof Str)) {
        asScalar(frame, index, span);
      }
      frame.values[index] = value;
    }
    frame.numbers[index] = number;
  }

  @Override
  public double update(Frame frame, Operator operator, double operand, boolean returnsOld) {
    double old = number(frame);
    double updated = Arithmetic.apply(operator, old, operand, frame.language);
    store(frame, Tag.NUMBER, updated);
    return returnsOld ? old : updated;
  }

  @Override
  public Object argument(Frame frame) {
    int index = index(frame);
    Object value = frame.values[index];
    frame.number = frame.numbers[index];
    return value == Tag.UNTYPED ? referenceTo(index, span) : value;
  }

  static Reference referenceTo(int index, Span span) {
    return new Reference(Places.absolute(index, span));
  }

  @Override
  public AwkArray array(Frame frame) {
    int index = index(frame);
    return frame.values[index] instanceof AwkArray array ? array : asArray(frame, index, span);
  }

  static AwkArray asArray(Frame frame, int index, Span span) {
    Object value = frame.values[index];
    if (value != Tag.UNTYPED && !(value instanceof Reference)) {
      throw Reference.notArray(span);
    }
    AwkArray array =
        value instanceof Reference reference ? reference.origin().array(frame) : new AwkArray();
    frame.values[index] = array;
    return array;
  }
}
