package io.mrawk.eval.builtin;

import io.mrawk.eval.RunState;
import io.mrawk.eval.expression.Place;
import io.mrawk.eval.expression.Reference;
import io.mrawk.eval.node.Condition;
import io.mrawk.eval.node.DynamicExpr;
import io.mrawk.eval.node.Expr;
import io.mrawk.eval.node.TextExpr;
import io.mrawk.function.Builtin;
import io.mrawk.runtime.value.AwkArray;
import io.mrawk.runtime.value.Tag;
import io.mrawk.runtime.value.Value;
import io.mrawk.runtime.value.Values;
import io.mrawk.text.Str;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code typeof}, {@code isarray}, {@code mkbool}, and the message functions. */
public final class TypeFunctions {
  private TypeFunctions() {}

  /** {@code typeof}. */
  public record TypeOf(Expr operand, boolean isField, @Nullable Place details) implements TextExpr {
    @Override
    @SuppressWarnings("ReferenceEquality") // This very object stands for a field past the last.
    public Str text(RunState state) {
      Object value = Reference.resolve(state, operand.argument(state));
      String type = Values.typeName(isField && value == Str.EMPTY ? Tag.UNSET : value);
      if (details != null) {
        describe(value, type, details.array(state));
      }
      return Str.of(type);
    }
  }

  /** Fills the second argument of {@code typeof}, in gawk's words for how it would hold a value. */
  static void describe(Object value, String type, AwkArray details) {
    String detail = value instanceof AwkArray array ? arrayType(array) : flags(type);
    details.clear();
    if (value != Tag.UNTYPED) {
      details.put(Str.of(value instanceof AwkArray ? "array_type" : "flags"), Value.of(detail));
    }
  }

  private static String arrayType(AwkArray array) {
    if (array.size() == 0) {
      return "null";
    }
    String first = array.keys().next().toString();
    if (!first.matches("0|-?[1-9][0-9]{0,9}")
        || Long.parseLong(first) != (int) Long.parseLong(first)) {
      return "str";
    }
    return first.startsWith("-") ? "int" : "cint";
  }

  private static String flags(String type) {
    return switch (type) {
      case "number" -> "NUMBER";
      case "number|bool" -> "NUMBER|BOOL";
      case "strnum" -> "NUMBER|USER_INPUT";
      case "string" -> "STRING";
      case "regexp" -> "REGEX";
      default -> "STRING|NUMBER";
    };
  }

  /** {@code isarray}. */
  public record IsArray(Expr operand) implements Condition {
    @Override
    public boolean test(RunState state) {
      return Reference.resolve(state, operand.argument(state)) instanceof AwkArray;
    }
  }

  /** {@code mkbool}. */
  public record MakeBoolean(Expr operand) implements DynamicExpr {
    @Override
    public Object value(RunState state) {
      state.number = operand.test(state) ? 1 : 0;
      return Tag.BOOLEAN;
    }
  }

  /** The translation functions. No catalogues are read, so each returns its message unchanged. */
  public record Translate(Builtin function, List<Expr> arguments) implements TextExpr {
    @Override
    public Str text(RunState state) {
      List<Value> values = Formatting.evaluate(state, arguments);
      boolean plural = function == Builtin.DCNGETTEXT && (long) values.get(2).toNumber() != 1;
      return state.textOf(values.get(plural ? 1 : 0)).plain();
    }
  }

  /** {@code has_column}. */
  public record HasColumn(Expr name) implements Condition {
    @Override
    public boolean test(RunState state) {
      Str text = name.text(state);
      return state.record.columns.has(text, state.record.row);
    }
  }
}
