package io.mrawk.eval.expression;

import io.mrawk.eval.RunState;
import io.mrawk.runtime.Fault;
import io.mrawk.runtime.value.AwkArray;
import io.mrawk.runtime.value.HeldBytes;
import io.mrawk.runtime.value.Tag;
import io.mrawk.syntax.Span;

/**
 * What a parameter holds when its argument had no type yet. The first use of the parameter makes
 * the argument an array or a scalar too.
 */
public record Reference(Place origin) implements HeldBytes.Part {
  @Override
  public void addTo(HeldBytes held) {
    if (origin instanceof Element element && element.container() instanceof Places.Known array) {
      held.addValue(array.known());
    }
  }

  /** What an argument is at present, without giving it a type. */
  public static Object resolve(RunState state, Object argument) {
    if (argument instanceof Reference reference) {
      Object current = reference.origin.argument(state);
      return current instanceof AwkArray ? current : Tag.UNTYPED;
    }
    return argument;
  }

  public static Fault notScalar(Span span) {
    return new Fault("'" + span.text() + "' is an array, and cannot be used as a scalar").at(span);
  }

  public static Fault notArray(Span span) {
    return new Fault("'" + span.text() + "' is a scalar, and cannot be used as an array").at(span);
  }
}
