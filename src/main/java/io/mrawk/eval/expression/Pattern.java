package io.mrawk.eval.expression;

import io.mrawk.eval.Node;
import io.mrawk.eval.RunState;
import io.mrawk.eval.node.Expr;
import io.mrawk.regex.Matcher;
import io.mrawk.text.Str;

/** An operand that is used as a regex. */
public interface Pattern extends Node {
  Matcher matcher(RunState state);

  /** A regex literal stands for itself here, and not for a match against the record. */
  static Pattern of(Expr operand) {
    if (operand instanceof Conditions.BareRegex bare) {
      return bare.pattern();
    }
    return operand instanceof Constants.TypedRegex typed ? typed.pattern() : new Computed(operand);
  }

  /** One of the program's numbered literals. */
  record Literal(int number, Str text) implements Pattern {
    @Override
    public Matcher matcher(RunState state) {
      return state.nodes.regexes.literal(number, text);
    }
  }

  /** A string used as a regex. */
  record Computed(Expr text) implements Pattern {
    @Override
    public Matcher matcher(RunState state) {
      return state.nodes.regexes.matcher(text.text(state));
    }
  }
}
