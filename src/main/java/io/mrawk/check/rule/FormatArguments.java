package io.mrawk.check.rule;

import io.mrawk.check.analysis.TextTemplate;
import io.mrawk.function.Builtin;
import io.mrawk.syntax.Excerpt;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Statement;
import io.mrawk.text.Conversion;
import io.mrawk.text.LimitException;
import io.mrawk.text.PrintfFormat;
import io.mrawk.text.Str;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** A constant printf format that does not fit its arguments. */
public final class FormatArguments extends ScriptRule {
  private static final String FAILS = "AWK1014";
  private static final String DOUBTFUL = "AWK2004";
  private static final Pattern CONVERSION =
      Pattern.compile("%[-+ #'\\d.*$hjlLtz]*+(?:([diouxXeEfFgGaAcs])|%|(\\p{L}))?");
  private static final Pattern STARTS_AS_NUMBER = Pattern.compile("\\s*($|[-+.\\d])");

  @Override
  protected void check() {
    find(Statement.Print.class)
        .filter(Statement.Print::formatted)
        .forEach(print -> checkFormat(print.arguments()));
    subject.callsOf(Builtin.SPRINTF).forEach(call -> checkFormat(call.operands()));
  }

  private void checkFormat(List<Expression> arguments) {
    if (arguments.isEmpty()) {
      return;
    }
    Expression place = arguments.get(0);
    TextTemplate format = texts.of(place);
    try {
      if (format.holes().isEmpty()) {
        checkConstant(format.text(), place, arguments);
      } else {
        checkLostComma(format.text(), place, arguments.size() - 1);
      }
    } catch (LimitException e) {
      error(place, FAILS, String.valueOf(e.getMessage()), "make it smaller");
    }
  }

  /** As in {@code printf "%s %s\n" $1, $2}, where the known start of the format already fails. */
  private void checkLostComma(String text, Expression place, int given) {
    String start = text.substring(0, text.indexOf(TextTemplate.HOLE));
    long takes = CONVERSION.matcher(start).results().filter(each -> each.group(1) != null).count();
    if (takes > given && !start.contains("$")) {
      String counts = "the format takes at least " + WrongCall.counts((int) takes, given);
      String help = "put a comma after the format, or the next value becomes part of it";
      error(place, FAILS, counts, help);
    }
  }

  private void checkConstant(String text, Expression place, List<Expression> arguments) {
    PrintfFormat format = PrintfFormat.parse(Str.of(text));
    int given = arguments.size() - 1;
    String counts = "the format takes " + WrongCall.counts(format.argumentCount(), given);
    Optional<MatchResult> unknown =
        CONVERSION.matcher(text).results().filter(match -> match.group(2) != null).findFirst();
    if (format.fault() != null) {
      error(place, FAILS, format.fault(), "correct the format");
    } else if (given < format.argumentCount()) {
      error(place, FAILS, counts, "add what is missing; a plain percent sign is %%");
    } else if (unknown.isPresent()) {
      String message =
          Excerpt.quote(unknown.get().group()) + " is no conversion, and is printed as it is";
      warn(place, DOUBTFUL, message, "use one such as %s, %d or %f; a plain percent sign is %%");
    } else if (given > format.argumentCount()) {
      Expression extra = arguments.get(format.argumentCount() + 1);
      warn(extra, DOUBTFUL, counts, "add a conversion such as %s, or remove this");
    } else {
      checkWordAsNumber(format, arguments);
    }
  }

  private void checkWordAsNumber(PrintfFormat format, List<Expression> arguments) {
    for (PrintfFormat.Piece piece : format.pieces()) {
      Conversion conversion = piece.conversion();
      if (conversion != null
          && !conversion.takesText()
          && !conversion.isCharacter()
          && arguments.get(piece.argument() + 1) instanceof Expression.StringLiteral word
          && !STARTS_AS_NUMBER.matcher(word.value().toString()).lookingAt()) {
        String message =
            "%" + conversion.letter() + " prints " + Excerpt.quote(word.text()) + " as zero";
        warn(word, DOUBTFUL, message, "use %s, or reorder the arguments");
        return;
      }
    }
  }
}
