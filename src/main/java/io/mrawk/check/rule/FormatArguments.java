package io.mrawk.check.rule;

import io.mrawk.check.analysis.TextTemplate;
import io.mrawk.function.Builtin;
import io.mrawk.syntax.Excerpt;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Expression.StringLiteral;
import io.mrawk.syntax.Span;
import io.mrawk.syntax.Statement;
import io.mrawk.text.Conversion;
import io.mrawk.text.LimitException;
import io.mrawk.text.PrintfFormat;
import io.mrawk.text.Str;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** A constant printf format that does not fit its arguments. */
public final class FormatArguments extends ScriptRule {
  private static final String FAILS = "AWK1014";
  private static final String DOUBTFUL = "AWK2004";
  private static final Pattern CONVERSION =
      Pattern.compile("%[-+ #'\\d.*$hjlLtz]*+([diouxXeEfFgGaAcs%])?");
  private static final Pattern STARTS_AS_NUMBER = Pattern.compile("\\s*($|[-+.\\d])");

  @Override
  protected void check() {
    subject.nodes.stream(Statement.Print.class)
        .filter(Statement.Print::formatted)
        .forEach(print -> checkFormat(print.arguments()));
    subject.callsOf(Builtin.SPRINTF).forEach(call -> checkFormat(call.arguments()));
  }

  private void checkFormat(List<Expression> arguments) {
    if (arguments.isEmpty()) {
      return;
    }
    Span span = arguments.get(0).span();
    TextTemplate format = subject.texts.of(arguments.get(0));
    try {
      if (format.holes().isEmpty()) {
        checkConstant(format.text(), span, arguments);
      } else {
        checkLostComma(format.text(), span, arguments.size() - 1);
      }
    } catch (LimitException e) {
      error(span, FAILS, String.valueOf(e.getMessage()), "make it smaller");
    }
  }

  /** As in {@code printf "%s %s\n" $1, $2}, where the known start of the format already fails. */
  private void checkLostComma(String text, Span span, int given) {
    String start = text.substring(0, text.indexOf(TextTemplate.HOLE));
    long takes =
        CONVERSION
            .matcher(start)
            .results()
            .filter(match -> match.group(1) != null && !match.group(1).equals("%"))
            .count();
    if (takes > given && !start.contains("$")) {
      String counts = counts("at least ", (int) takes, given);
      error(
          span,
          FAILS,
          counts,
          "put a comma after the format, or the next value becomes part of it");
    }
  }

  private static String counts(String bound, int takes, int given) {
    return "the format takes " + bound + ArgumentCount.arguments(takes) + ", but is given " + given;
  }

  private void checkConstant(String text, Span span, List<Expression> arguments) {
    PrintfFormat format = PrintfFormat.parse(Str.of(text));
    int given = arguments.size() - 1;
    String counts = counts("", format.argumentCount(), given);
    Optional<String> unknown = unknownConversion(text);
    if (format.fault() != null) {
      error(span, FAILS, format.fault(), "correct the format");
    } else if (given < format.argumentCount()) {
      error(span, FAILS, counts, "add what is missing; a plain percent sign is %%");
    } else if (unknown.isPresent()) {
      String message = Excerpt.quote(unknown.get()) + " is no conversion, and is printed as it is";
      warn(span, DOUBTFUL, message, "use one such as %s, %d or %f; a plain percent sign is %%");
    } else if (given > format.argumentCount()) {
      Span extra = arguments.get(format.argumentCount() + 1).span();
      warn(extra, DOUBTFUL, counts, "add a conversion such as %s, or remove this");
    } else {
      checkWordAsNumber(format, arguments);
    }
  }

  private static Optional<String> unknownConversion(String text) {
    return CONVERSION
        .matcher(text)
        .results()
        .filter(match -> match.group(1) == null && match.end() < text.length())
        .filter(match -> Character.isLetter(text.charAt(match.end())))
        .findFirst()
        .map(match -> text.substring(match.start(), match.end() + 1));
  }

  private void checkWordAsNumber(PrintfFormat format, List<Expression> arguments) {
    for (PrintfFormat.Piece piece : format.pieces()) {
      Conversion conversion = piece.conversion();
      if (conversion != null
          && !conversion.takesText()
          && !conversion.isCharacter()
          && arguments.get(piece.argument() + 1) instanceof StringLiteral word
          && !STARTS_AS_NUMBER.matcher(word.value().toString()).lookingAt()) {
        String message =
            "%" + conversion.letter() + " prints " + Excerpt.quote(word.text()) + " as zero";
        warn(word.span(), DOUBTFUL, message, "use %s, or reorder the arguments");
        return;
      }
    }
  }
}
