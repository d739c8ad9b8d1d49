package io.mrawk.eval.expression;

import io.mrawk.eval.RunState;
import io.mrawk.eval.node.DynamicExpr;
import io.mrawk.runtime.Fault;
import io.mrawk.runtime.value.AwkArray;
import io.mrawk.runtime.value.Tag;
import io.mrawk.syntax.Operator;

/** Something that can be assigned: a variable, an element or a field. */
public interface Place extends DynamicExpr {
  void store(RunState state, Object value, double number);

  /** The array that is here, made if the place has no type yet. */
  default AwkArray array(RunState state) {
    throw new Fault("a scalar cannot be used as an array");
  }

  /** The same place with its subscripts already worked out, to be used more than once. */
  default Place pinned(RunState state) {
    return this;
  }

  /** Applies an operator in place, and returns the value from before or after. */
  default double update(RunState state, Operator operator, double operand, boolean returnsOld) {
    Place place = pinned(state);
    double old = place.number(state);
    double updated = Arithmetic.apply(operator, old, operand, state.language);
    place.store(state, Tag.NUMBER, updated);
    return returnsOld ? old : updated;
  }
}
