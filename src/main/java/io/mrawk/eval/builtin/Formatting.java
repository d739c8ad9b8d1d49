package io.mrawk.eval.builtin;

import io.mrawk.eval.Optimization;
import io.mrawk.eval.RunState;
import io.mrawk.eval.expression.Concatenations;
import io.mrawk.eval.expression.Constants;
import io.mrawk.eval.expression.PendingOperands;
import io.mrawk.eval.node.AppendingExpr;
import io.mrawk.eval.node.Expr;
import io.mrawk.runtime.Fault;
import io.mrawk.runtime.value.Value;
import io.mrawk.runtime.value.Values;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.Conversion;
import io.mrawk.text.LimitException;
import io.mrawk.text.NumberFormat;
import io.mrawk.text.PrintfFormat;
import io.mrawk.text.Str;
import java.util.ArrayList;
import java.util.List;

/** {@code printf} and {@code sprintf}. A constant format becomes a node for each of its pieces. */
public final class Formatting {
  private static final int CACHE_SIZE = 500;

  private Formatting() {}

  /** The format comes first among the arguments. */
  public static Expr of(List<Expr> arguments, Optimization optimization) {
    Expr format = arguments.get(0);
    List<Expr> values = List.copyOf(arguments.subList(1, arguments.size()));
    Str constant = Constants.textOf(format);
    List<Expr> pieces =
        constant == null || optimization == Optimization.OFF ? List.of() : pieces(constant, values);
    return pieces.isEmpty()
        ? new Interpreted(format, values)
        : new Compiled(Concatenations.pieces(pieces));
  }

  /** Nothing unless the format takes each value once and in order. */
  private static List<Expr> pieces(Str text, List<Expr> values) {
    PrintfFormat format;
    try {
      format = PrintfFormat.parse(text);
    } catch (LimitException tooWide) {
      // That is an error only if the script gets here.
      return List.of();
    }
    if (format.fault() != null || format.argumentCount() != values.size()) {
      return List.of();
    }
    List<Expr> pieces = new ArrayList<>();
    int used = 0;
    for (PrintfFormat.Piece piece : format.pieces()) {
      if (!piece.literal().isEmpty()) {
        pieces.add(Constants.Text.of(piece.literal()));
      }
      Conversion conversion = piece.conversion();
      if (conversion != null) {
        if (piece.argument() != used
            || piece.widthArgument() >= 0
            || piece.precisionArgument() >= 0) {
          return List.of();
        }
        pieces.add(converter(conversion, PendingOperands.bare(values.get(used++))));
      }
    }
    return used == values.size() ? pieces : List.of();
  }

  private static Expr converter(Conversion conversion, Expr value) {
    if (conversion.isPlainText()) {
      return value;
    }
    return conversion.takesText() || conversion.isCharacter()
        ? new OfAny(conversion, value)
        : new OfNumber(conversion, value);
  }

  static void convert(
      RunState state, ByteBuilder out, Conversion conversion, Object value, double number) {
    if (conversion.takesText()
        || (conversion.isCharacter() && !Values.isNumeric(value, state.language))) {
      conversion.appendText(out, state.textOf(value, number), state.nodes.utf8);
    } else {
      conversion.appendNumber(
          out, Values.number(value, number, state.language), state.nodes.utf8, state.language);
    }
  }

  static void interpret(RunState state, ByteBuilder out, Str text, List<Value> values) {
    PrintfFormat format = parse(state, text);
    if (format.argumentCount() > values.size()) {
      throw new Fault(
          "the format needs " + format.argumentCount() + " values, but is given " + values.size());
    }
    for (PrintfFormat.Piece piece : format.pieces()) {
      out.append(piece.literal());
      Conversion conversion = piece.conversion();
      if (conversion == null) {
        continue;
      }
      if (piece.widthArgument() >= 0) {
        conversion = conversion.withWidth(values.get(piece.widthArgument()).toNumber());
      }
      if (piece.precisionArgument() >= 0) {
        conversion = conversion.withPrecision(values.get(piece.precisionArgument()).toNumber());
      }
      Value value = values.get(piece.argument());
      convert(state, out, conversion, value.content(), value.number());
    }
  }

  private static PrintfFormat parse(RunState state, Str text) {
    PrintfFormat format = state.nodes.formats.get(text);
    if (format == null) {
      Str kept = text.copy();
      format = PrintfFormat.parse(kept);
      String fault = format.fault();
      if (fault != null) {
        throw new Fault(fault);
      }
      if (state.nodes.formats.size() == CACHE_SIZE) {
        state.nodes.formats.clear();
      }
      state.nodes.formats.put(kept, format);
    }
    return format;
  }

  /** Evaluates scalars in order. */
  public static List<Value> evaluate(RunState state, List<Expr> expressions) {
    List<Value> values = new ArrayList<>(expressions.size());
    for (int i = 0; i < expressions.size(); i++) {
      values.add(state.box(expressions.get(i).value(state)));
    }
    return values;
  }

  record Interpreted(Expr template, List<Expr> values) implements AppendingExpr {
    @Override
    public void append(RunState state, ByteBuilder out, NumberFormat format) {
      interpret(state, out, template.text(state), evaluate(state, values));
    }
  }

  record Compiled(Expr pieces) implements AppendingExpr {
    @Override
    public void append(RunState state, ByteBuilder out, NumberFormat format) {
      pieces.append(state, out, state.settings.conversionFormat);
    }
  }

  record OfNumber(Conversion conversion, Expr operand) implements AppendingExpr {
    @Override
    public void append(RunState state, ByteBuilder out, NumberFormat format) {
      conversion.appendNumber(out, operand.number(state), state.nodes.utf8, state.language);
    }
  }

  record OfAny(Conversion conversion, Expr operand) implements AppendingExpr {
    @Override
    public void append(RunState state, ByteBuilder out, NumberFormat format) {
      Object value = operand.value(state);
      convert(state, out, conversion, value, state.number);
    }
  }
}
