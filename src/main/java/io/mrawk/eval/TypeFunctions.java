package io.mrawk.eval;

import io.mrawk.runtime.AwkArray;
import io.mrawk.runtime.Tag;
import io.mrawk.runtime.Value;
import io.mrawk.runtime.Values;
import io.mrawk.syntax.Builtin;
import io.mrawk.text.Str;
import java.util.List;

/** {@code typeof}, {@code isarray}, {@code mkbool}, and the message functions. */
final class TypeFunctions {
  private TypeFunctions() {}

  record TypeOf(Expr operand, boolean isField) implements TextExpr {
    @Override
    @SuppressWarnings("ReferenceEquality") // This very object stands for a field past the last.
    public Str text(Frame frame) {
      Object value = Reference.resolve(frame, operand.argument(frame));
      return Str.of(Values.typeName(isField && value == Str.EMPTY ? Tag.UNSET : value));
    }
  }

  record IsArray(Expr operand) implements Condition {
    @Override
    public boolean test(Frame frame) {
      return Reference.resolve(frame, operand.argument(frame)) instanceof AwkArray;
    }
  }

  record MakeBoolean(Expr operand) implements DynamicExpr {
    @Override
    public Object value(Frame frame) {
      frame.number = operand.test(frame) ? 1 : 0;
      return Tag.BOOLEAN;
    }
  }

  /** {@code dcgettext} and its kin. No catalogues are read, so a message stands for itself. */
  record Translate(Builtin function, List<Expr> arguments) implements TextExpr {
    @Override
    public Str text(Frame frame) {
      List<Value> values = Formatting.evaluate(frame, arguments);
      boolean plural = function == Builtin.DCNGETTEXT && (long) values.get(2).toNumber() != 1;
      return frame.textOf(values.get(plural ? 1 : 0)).plain();
    }
  }
}
