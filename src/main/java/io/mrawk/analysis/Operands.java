package io.mrawk.analysis;

import io.mrawk.function.Builtin;
import io.mrawk.regex.Regex;
import io.mrawk.regex.RegexException;
import io.mrawk.syntax.ErrorCodes;
import io.mrawk.syntax.Excerpt;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Operator;
import io.mrawk.syntax.Problem;
import io.mrawk.syntax.Span;
import io.mrawk.syntax.Statement;
import io.mrawk.syntax.SyntaxNode;
import io.mrawk.text.Str;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds operands, arguments and labels that are wrong whatever the input is. */
final class Operands {
  private final List<Problem> problems;

  Operands(List<Problem> problems) {
    this.problems = problems;
  }

  void check(SyntaxNode node) {
    if (node instanceof Statement.Switch choice) {
      cases(choice);
    } else if (node instanceof Statement.Delete delete
        && delete.target().root() instanceof Expression.Variable table
        && (table.name().equals("SYMTAB") || table.name().equals("FUNCTAB"))) {
      String message = "nothing can be deleted from " + table.name();
      refuse(delete, ErrorCodes.MISPLACED, message, "copy what you need to another array");
    } else if (node instanceof Expression.BuiltinCall call) {
      arguments(call);
    } else if (node instanceof Expression.RegexLiteral regex) {
      regex(regex);
    } else if (node instanceof Expression.Arithmetic division
        && (division.operator() == Operator.DIVIDE || division.operator() == Operator.REMAINDER)
        && constant(division.right()) == 0) {
      String help = "divide by something else";
      refuse(division.right(), ErrorCodes.DIVISION_BY_ZERO, "division by zero", help);
    }
  }

  private void cases(Statement.Switch choice) {
    Set<Object> seen = new HashSet<>();
    for (Statement.Case each : choice.cases()) {
      Object key = "default";
      if (each.label() instanceof Expression.NumberLiteral number) {
        double value = number.value();
        key = value == (long) value ? Str.of(Long.toString((long) value)) : Double.valueOf(value);
      } else if (each.label() instanceof Expression.StringLiteral string) {
        key = string.value();
      }
      if (!(each.label() instanceof Expression.RegexLiteral) && !seen.add(key)) {
        String message =
            Excerpt.quote(each.span().text()) + " repeats an earlier label of this switch";
        String help = "merge the two, or change one";
        problems.add(Problem.error(each.span(), ErrorCodes.DUPLICATE_CASE, message, help));
      }
    }
  }

  /** The value of a number under any signs and negations, which is as far as gawk looks; or NaN. */
  private static double constant(Expression expression) {
    if (expression instanceof Expression.Sign sign) {
      return constant(sign.operand());
    }
    if (expression instanceof Expression.Not not) {
      double operand = constant(not.operand());
      return Double.isNaN(operand) ? operand : operand == 0 ? 1 : 0;
    }
    return expression instanceof Expression.NumberLiteral number ? number.value() : Double.NaN;
  }

  private void regex(Expression.RegexLiteral regex) {
    try {
      Regex.validate(regex.pattern());
    } catch (RegexException e) {
      Span whole = regex.span();
      int at = Math.min(whole.start() + (regex.typed() ? 2 : 1) + e.offset(), whole.end() - 1);
      String message = "bad regular expression: " + e.getMessage();
      problems.add(
          Problem.error(new Span(whole.source(), at, at + 1), ErrorCodes.BAD_REGEX, message, null));
    }
  }

  private void arguments(Expression.BuiltinCall call) {
    Builtin function = call.function();
    List<Expression> arguments = call.arguments();
    String objection = function.objectionTo(arguments.size());
    Expression target = call.target();
    // As in gawk, a function that takes any number of arguments counts them only when it runs.
    if (objection != null && function.mostArguments() < Integer.MAX_VALUE) {
      refuse(call, ErrorCodes.BUILTIN_ARGUMENTS, objection, "write " + function.usage);
    } else if (function == Builtin.INDEX
        && arguments.get(1) instanceof Expression.RegexLiteral regex) {
      String message = "'index' looks for a string, not a regular expression";
      String help = "put the text in double quotes, or use 'match'";
      refuse(regex, ErrorCodes.BUILTIN_ARGUMENTS, message, help);
    } else if (target != null && !target.isAssignable() && !isConstant(target)) {
      String message = "'" + function.word() + "' cannot change " + Excerpt.quote(target.text());
      String help = "pass a variable, an array element or a field";
      refuse(target, ErrorCodes.BUILTIN_ARGUMENTS, message, help);
    }
  }

  private static boolean isConstant(Expression expression) {
    if (expression instanceof Expression.Concatenation joined) {
      for (Expression part : joined.parts()) {
        if (!(part instanceof Expression.StringLiteral)) {
          return false;
        }
      }
      return true;
    }
    return expression instanceof Expression.StringLiteral || !Double.isNaN(constant(expression));
  }

  private void refuse(SyntaxNode node, String code, String message, String help) {
    problems.add(Problem.error(node.span(), code, message, help));
  }
}
