package io.mrawk.eval;

import io.mrawk.runtime.Fault;
import io.mrawk.runtime.Value;
import io.mrawk.runtime.Values;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.Conversion;
import io.mrawk.text.Format;
import io.mrawk.text.LimitException;
import io.mrawk.text.NumberFormat;
import io.mrawk.text.Str;
import java.util.ArrayList;
import java.util.List;

/** {@code printf} and {@code sprintf}. A constant format becomes a node for each of its pieces. */
final class Formatting {
  private static final int CACHE_SIZE = 500;

  private Formatting() {}

  /** The format comes first among the arguments. */
  static Expr of(List<Expr> arguments, Optimization optimization) {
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
    Format format;
    try {
      format = Format.parse(text);
    } catch (LimitException tooWide) {
      // That is an error only if the script gets here.
      return List.of();
    }
    if (format.fault() != null || format.argumentCount() != values.size()) {
      return List.of();
    }
    List<Expr> pieces = new ArrayList<>();
    int used = 0;
    for (Format.Piece piece : format.pieces()) {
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
        pieces.add(converter(conversion, values.get(used++)));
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
      Frame frame, ByteBuilder out, Conversion conversion, Object value, double number) {
    if (conversion.takesText()
        || (conversion.isCharacter() && !Values.isNumeric(value, frame.language))) {
      conversion.appendText(out, frame.textOf(value, number), frame.utf8);
    } else {
      conversion.appendNumber(
          out, Values.number(value, number, frame.language), frame.utf8, frame.language);
    }
  }

  static void interpret(Frame frame, ByteBuilder out, Str text, List<Value> values) {
    Format format = parse(frame, text);
    if (format.argumentCount() > values.size()) {
      throw new Fault(
          "the format needs " + format.argumentCount() + " values, but is given " + values.size());
    }
    for (Format.Piece piece : format.pieces()) {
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
      convert(frame, out, conversion, value.content(), value.number());
    }
  }

  private static Format parse(Frame frame, Str text) {
    Format format = frame.formats.get(text);
    if (format == null) {
      Str kept = text.compact();
      format = Format.parse(kept);
      String fault = format.fault();
      if (fault != null) {
        throw new Fault(fault);
      }
      if (frame.formats.size() == CACHE_SIZE) {
        frame.formats.clear();
      }
      frame.formats.put(kept, format);
    }
    return format;
  }

  /** Evaluates scalars in order. */
  static List<Value> evaluate(Frame frame, List<Expr> expressions) {
    List<Value> values = new ArrayList<>(expressions.size());
    for (int i = 0; i < expressions.size(); i++) {
      values.add(frame.box(expressions.get(i).value(frame)));
    }
    return values;
  }

  record Interpreted(Expr template, List<Expr> values) implements AppendingExpr {
    @Override
    public void append(Frame frame, ByteBuilder out, NumberFormat format) {
      interpret(frame, out, template.text(frame), evaluate(frame, values));
    }
  }

  record Compiled(Expr pieces) implements AppendingExpr {
    @Override
    public void append(Frame frame, ByteBuilder out, NumberFormat format) {
      pieces.append(frame, out, frame.settings.conversionFormat);
    }
  }

  record OfNumber(Conversion conversion, Expr operand) implements AppendingExpr {
    @Override
    public void append(Frame frame, ByteBuilder out, NumberFormat format) {
      conversion.appendNumber(out, operand.number(frame), frame.utf8, frame.language);
    }
  }

  record OfAny(Conversion conversion, Expr operand) implements AppendingExpr {
    @Override
    public void append(Frame frame, ByteBuilder out, NumberFormat format) {
      Object value = operand.value(frame);
      convert(frame, out, conversion, value, frame.number);
    }
  }
}
