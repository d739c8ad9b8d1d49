package io.mrawk.check.rule;

import io.mrawk.check.analysis.CheckedScript;
import io.mrawk.check.analysis.TextTemplate;
import io.mrawk.function.Builtin;
import io.mrawk.syntax.Excerpt;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Expression.BuiltinCall;
import io.mrawk.syntax.Expression.StringLiteral;
import io.mrawk.syntax.Problem;
import io.mrawk.syntax.Span;
import io.mrawk.syntax.Statement;
import io.mrawk.text.Conversion;
import io.mrawk.text.LimitException;
import io.mrawk.text.PrintfFormat;
import io.mrawk.text.Str;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A constant printf format that does not fit its arguments. */
public final class FormatArguments implements ScriptRule {
  private static final String FAILS = "AWK1014";
  private static final String DOUBTFUL = "AWK2004";
  private static final Pattern CONVERSION =
      Pattern.compile("%[-+ #'\\d.*$hjlLtz]*+([diouxXeEfFgGaAcs%])?");
  private static final Pattern STARTS_AS_NUMBER = Pattern.compile("\\s*($|[-+.\\d])");

  @Override
  public void check(CheckedScript subject, Consumer<Problem> report) {
    Stream.concat(
            subject.nodes.of(Statement.Print.class).stream()
                .filter(Statement.Print::formatted)
                .map(Statement.Print::arguments),
            subject.callsOf(Builtin.SPRINTF).map(BuiltinCall::arguments))
        .filter(arguments -> !arguments.isEmpty())
        .forEach(
            arguments -> {
              TextTemplate format = subject.texts.of(arguments.get(0));
              (format.holes().isEmpty()
                      ? mismatch(format.text(), arguments)
                      : lostComma(format, arguments))
                  .ifPresent(report);
            });
  }

  /** As in {@code printf "%s %s\n" $1, $2}, where the known start of the format already fails. */
  private static Optional<Problem> lostComma(TextTemplate format, List<Expression> arguments) {
    String start = format.text().substring(0, format.text().indexOf(TextTemplate.HOLE));
    long takes =
        CONVERSION
            .matcher(start)
            .results()
            .filter(match -> match.group(1) != null && !match.group(1).equals("%"))
            .count();
    return takes < arguments.size() || start.contains("$")
        ? Optional.empty()
        : Optional.of(
            Problem.error(
                arguments.get(0).span(),
                FAILS,
                "the format takes at least "
                    + ArgumentCount.arguments((int) takes)
                    + ", but is given "
                    + (arguments.size() - 1),
                "put a comma after the format, or the next value becomes part of it"));
  }

  private static Optional<Problem> mismatch(String text, List<Expression> arguments) {
    Span span = arguments.get(0).span();
    PrintfFormat format;
    try {
      format = PrintfFormat.parse(Str.of(text));
    } catch (LimitException e) {
      return Optional.of(
          Problem.error(span, FAILS, String.valueOf(e.getMessage()), "make it smaller"));
    }
    if (format.fault() != null) {
      return Optional.of(Problem.error(span, FAILS, format.fault(), "correct the format"));
    }
    int given = arguments.size() - 1;
    String counts =
        "the format takes "
            + ArgumentCount.arguments(format.argumentCount())
            + ", but is given "
            + given;
    if (given < format.argumentCount()) {
      return Optional.of(
          Problem.error(span, FAILS, counts, "add what is missing; a plain percent sign is %%"));
    }
    Optional<Problem> unknown = unknownConversion(text, span);
    if (unknown.isEmpty() && given > format.argumentCount()) {
      Span extra = arguments.get(format.argumentCount() + 1).span();
      return Optional.of(
          Problem.warning(extra, DOUBTFUL, counts, "add a conversion such as %s, or remove this"));
    }
    return unknown.or(() -> wordAsNumber(format, arguments));
  }

  private static Optional<Problem> unknownConversion(String text, Span span) {
    return CONVERSION
        .matcher(text)
        .results()
        .filter(match -> match.group(1) == null && match.end() < text.length())
        .filter(match -> Character.isLetter(text.charAt(match.end())))
        .findFirst()
        .map(
            match ->
                Problem.warning(
                    span,
                    DOUBTFUL,
                    Excerpt.quote(text.substring(match.start(), match.end() + 1))
                        + " is no conversion, and is printed as it is",
                    "use one such as %s, %d or %f; a plain percent sign is %%"));
  }

  private static Optional<Problem> wordAsNumber(PrintfFormat format, List<Expression> arguments) {
    for (PrintfFormat.Piece piece : format.pieces()) {
      Conversion conversion = piece.conversion();
      if (conversion != null
          && !conversion.takesText()
          && !conversion.isCharacter()
          && arguments.get(piece.argument() + 1) instanceof StringLiteral word
          && !STARTS_AS_NUMBER.matcher(word.value().toString()).lookingAt()) {
        String message =
            "%" + conversion.letter() + " prints " + Excerpt.quote(word.span().text()) + " as zero";
        return Optional.of(
            Problem.warning(word.span(), DOUBTFUL, message, "use %s, or reorder the arguments"));
      }
    }
    return Optional.empty();
  }
}
