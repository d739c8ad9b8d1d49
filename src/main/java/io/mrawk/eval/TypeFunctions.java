package io.mrawk.eval;

import io.mrawk.runtime.value.AwkArray;
import io.mrawk.runtime.value.Tag;
import io.mrawk.runtime.value.Value;
import io.mrawk.runtime.value.Values;
import io.mrawk.syntax.Builtin;
import io.mrawk.text.Str;
import java.util.List;

/** {@code typeof}, {@code isarray}, {@code mkbool}, and the message functions. */
final class TypeFunctions {
  private TypeFunctions() {}

  record TypeOf(Expr operand, boolean isField) implements TextExpr {
    @Override
    @SuppressWarnings("ReferenceEquality") // This very object stands for a field past the last.
    public Str text(RunState state) {
      Object value = Reference.resolve(state, operand.argument(state));
      return Str.of(Values.typeName(isField && value == Str.EMPTY ? Tag.UNSET : value));
    }
  }

  record IsArray(Expr operand) implements Condition {
    @Override
    public boolean test(RunState state) {
      return Reference.resolve(state, operand.argument(state)) instanceof AwkArray;
    }
  }

  record MakeBoolean(Expr operand) implements DynamicExpr {
    @Override
    public Object value(RunState state) {
      state.number = operand.test(state) ? 1 : 0;
      return Tag.BOOLEAN;
    }
  }

  /** {@code dcgettext} and its kin. No catalogues are read, so a message stands for itself. */
  record Translate(Builtin function, List<Expr> arguments) implements TextExpr {
    @Override
    public Str text(RunState state) {
      List<Value> values = Formatting.evaluate(state, arguments);
      boolean plural = function == Builtin.DCNGETTEXT && (long) values.get(2).toNumber() != 1;
      return state.textOf(values.get(plural ? 1 : 0)).plain();
    }
  }
}
