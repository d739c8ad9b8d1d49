package io.mrawk.eval;

import io.mrawk.runtime.AwkArray;
import io.mrawk.runtime.Fault;
import io.mrawk.runtime.Tag;
import io.mrawk.syntax.Operator;

/** Something that can be assigned: a variable, an element or a field. */
interface Place extends DynamicExpr {
  void store(Frame frame, Object value, double number);

  /** The array that is here, made if the place has no type yet. */
  default AwkArray array(Frame frame) {
    throw new Fault("a scalar cannot be used as an array");
  }

  /** The same place with its subscripts already worked out, to be used more than once. */
  default Place pinned(Frame frame) {
    return this;
  }

  /** Applies an operator in place, and returns the value from before or after. */
  default double update(Frame frame, Operator operator, double operand, boolean returnsOld) {
    Place place = pinned(frame);
    double old = place.number(frame);
    double updated = Arithmetic.apply(operator, old, operand, frame.language);
    place.store(frame, Tag.NUMBER, updated);
    return returnsOld ? old : updated;
  }
}
