package io.mrawk.check.job;

import io.mrawk.check.analysis.CheckedScript;
import io.mrawk.check.analysis.CodeForms;
import io.mrawk.check.rule.ScriptRule;
import io.mrawk.job.Phase;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Expression.Arithmetic;
import io.mrawk.syntax.Expression.BuiltinCall;
import io.mrawk.syntax.Expression.NumberLiteral;
import io.mrawk.syntax.Operator;
import io.mrawk.syntax.Span;
import io.mrawk.syntax.Statement;
import io.mrawk.text.PrintfFormat;
import io.mrawk.text.Str;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A sum of fractions that is cut to six digits on its way to the reducer. */
public final class PartialSums extends ScriptRule {
  private static final String CODE = "AWK3012";
  private static final Set<String> GIVES_FRACTIONS =
      Set.of("sqrt", "log", "exp", "sin", "cos", "atan2", "rand");
  private static final Pattern DECIMALS = Pattern.compile("%[-+ \\d]*(\\.[1-9]\\d*)?f");

  @Override
  protected void check() {
    if (!subject.plays(Phase.MAP, Phase.COMBINE)
        || (subject.job != null && !subject.job.hasReducers())) {
      return;
    }
    boolean fractionsInData =
        subject.task(Phase.REDUCE).filter(PartialSums::showsDecimals).isPresent();
    for (Statement.Print print : subject.output()) {
      texts.printed(print).stream()
          .flatMap(text -> text.holes().stream())
          .filter(value -> formats(value, print).stream().noneMatch(subject::sets))
          .filter(
              value ->
                  terms(value, subject)
                      .anyMatch(term -> isFraction(term, fractionsInData, new HashSet<>())))
          .findFirst()
          .ifPresent(sum -> reportSum(sum, formats(sum, print)));
    }
  }

  /**
   * The variables that may say how a number is printed. Only a whole argument of print uses OFMT.
   */
  private static List<String> formats(Expression value, Statement.Print print) {
    if (print.formatted()
        || print.arguments().stream()
            .allMatch(each -> each.bare() instanceof Expression.Concatenation)) {
      return List.of("CONVFMT");
    } else if (!print.span().encloses(value.span())) {
      return List.of("OFMT", "CONVFMT");
    }
    boolean whole =
        print.arguments().stream().anyMatch(each -> each.bare().span().equals(value.span()));
    return List.of(whole ? "OFMT" : "CONVFMT");
  }

  /** What is added to a value, if it is a running sum. */
  private static Stream<Expression> terms(Expression value, CheckedScript script) {
    return script.origins(value).flatMap(origin -> termsAt(origin, script));
  }

  private static Stream<Expression> termsAt(Expression origin, CheckedScript script) {
    if (origin instanceof Expression.Increment step) {
      return script
          .find(Expression.CompoundAssignment.class)
          .filter(each -> each.operator() == Operator.ADD || each.operator() == Operator.SUBTRACT)
          .filter(each -> each.target().span().start() == step.span().start())
          .map(Expression.CompoundAssignment::value);
    } else if (origin instanceof Arithmetic sum && sum.operator() == Operator.ADD) {
      return script
          .find(Expression.Assignment.class)
          .filter(each -> each.value().bare().span().equals(sum.span()))
          .filter(each -> each.target().text().equals(sum.left().text()))
          .map(each -> sum.right());
    }
    return Stream.empty();
  }

  /**
   * Whole numbers are printed in full, so a sum of fields is sound unless they are known not to be.
   */
  private boolean isFraction(Expression value, boolean inData, Set<Span> seen) {
    for (Expression origin : origins(value).toList()) {
      if (seen.size() < CheckedScript.MOST_STEPS
          && seen.add(origin.span())
          && (makesFraction(origin)
              || (inData && CodeForms.isInput(origin))
              || (origin instanceof Arithmetic
                  && origin.operands().stream()
                      .anyMatch(operand -> isFraction(operand, inData, seen))))) {
        return true;
      }
    }
    return false;
  }

  private boolean makesFraction(Expression origin) {
    return (origin instanceof NumberLiteral number && number.value() != Math.rint(number.value()))
        || (origin instanceof Arithmetic quotient && quotient.operator() == Operator.DIVIDE)
        || (origin instanceof BuiltinCall call && GIVES_FRACTIONS.contains(call.function().word()))
        || (origin instanceof Expression.Variable
            && texts.isConstant(origin, text -> text.matches("-?\\d*\\.\\d*[1-9]\\d*")));
  }

  /** A reducer that prints a total with decimals expects its data to have them. */
  private static boolean showsDecimals(CheckedScript reducer) {
    for (Statement.Print print : reducer.output()) {
      List<Expression> arguments = print.arguments();
      String format =
          print.formatted() && !arguments.isEmpty()
              ? reducer.texts.constant(arguments.get(0)).orElse("")
              : "";
      if (DECIMALS.matcher(format).find()) {
        for (PrintfFormat.Piece piece : PrintfFormat.parse(Str.of(format)).pieces()) {
          if (piece.conversion() != null
              && piece.conversion().letter() == 'f'
              && piece.argument() + 1 < arguments.size()
              && terms(arguments.get(piece.argument() + 1), reducer).findAny().isPresent()) {
            return true;
          }
        }
      }
    }
    return false;
  }

  private void reportSum(Expression sum, List<String> formats) {
    String message =
        "this partial sum is printed with six digits, so the reducer's total loses the rest";
    String settings = String.join(" = ", formats) + " = \"%.17g\"";
    String otherwise = "; or run the job as one script with -program";
    warn(sum, CODE, message, "use printf \"%.17g\", or set " + settings + otherwise);
  }
}
