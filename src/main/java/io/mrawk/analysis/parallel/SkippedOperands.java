package io.mrawk.analysis.parallel;

import io.mrawk.analysis.SpecialVariable;
import io.mrawk.function.Builtin;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Operator;
import io.mrawk.syntax.Tree;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Judges the operands of a feed that one thread may skip. A part does not know the result so far,
 * so it works them out for every record, and that must not show.
 */
record SkippedOperands(Findings findings, VariableFlow variables, Set<String> watched) {
  /** A width or precision that the data chooses, or a large one. */
  private static final Pattern WIDE_CONVERSION = Pattern.compile("%[^a-zA-Z%]*(\\*|\\d{3})");

  /** Whether it is quick and adds no key that the script could notice. It may still fail. */
  boolean isQuickAndUnseen(Expression expression) {
    return !addsKey(expression) && isQuick(expression, false);
  }

  /** Whether it cannot fail either. */
  boolean isHarmless(Expression expression) {
    return isQuickAndUnseen(expression) && !mayFail(expression);
  }

  /** Whether it reads an element of a temporary or a local array whose keys may be looked at. */
  boolean addsKey(Expression expression) {
    boolean adds =
        expression instanceof Expression.Element && !isShared(expression) && isWatched(expression);
    for (Expression operand : expression.operands()) {
      adds |= addsKey(operand);
    }
    return adds;
  }

  /**
   * Text that comes from the record takes no longer to search than it took to read. A setting or a
   * table may hold text of any length.
   */
  private boolean isQuick(Expression expression, boolean isSearched) {
    if (expression instanceof Expression.Call
        || (expression instanceof Expression.BuiltinCall call && !isQuick(call))
        || (expression instanceof Expression.Match match && !isLiteral(match.regex()))
        || (isSearched && isShared(expression))) {
      return false;
    }
    List<Expression> operands = expression.operands();
    boolean keepsText =
        !(expression instanceof Expression.Field || expression instanceof Expression.Element);
    boolean searches =
        expression instanceof Expression.Match
            || (expression instanceof Expression.BuiltinCall call && searchesText(call));
    boolean isQuick = true;
    for (int i = 0; i < operands.size(); i++) {
      isQuick &= isQuick(operands.get(i), keepsText && (isSearched || (searches && i == 0)));
    }
    return isQuick;
  }

  private static boolean isQuick(Expression.BuiltinCall call) {
    return switch (call.function()) {
      case ATAN2, COS, EXP, INT, LOG, SIN, SQRT, STRTONUM, MKTIME, FROM_ISO8601, STRFTIME -> true;
      case SPRINTF ->
          Tree.bare(call.arguments().get(0)) instanceof Expression.StringLiteral format
              && !WIDE_CONVERSION.matcher(format.value().toString()).find();
      default -> searchesText(call);
    };
  }

  private static boolean searchesText(Expression.BuiltinCall call) {
    return switch (call.function()) {
      case INDEX, LENGTH, SUBSTR, TOLOWER, TOUPPER -> true;
      default -> false;
    };
  }

  private static boolean isLiteral(Expression regex) {
    return Tree.bare(regex) instanceof Expression.RegexLiteral;
  }

  private boolean mayFail(Expression expression) {
    boolean mayFail = false;
    if (expression instanceof Expression.Arithmetic step) {
      mayFail =
          (step.operator() == Operator.DIVIDE || step.operator() == Operator.REMAINDER)
              && !(step.right() instanceof Expression.NumberLiteral by && by.value() != 0);
    } else if (expression instanceof Expression.Field field) {
      mayFail =
          !(Tree.bare(field.index()) instanceof Expression.NumberLiteral
              || Expressions.isVariable(field.index(), "NF"));
    } else if (expression instanceof Expression.BuiltinCall call) {
      mayFail = !searchesText(call) && call.function() != Builtin.INT;
    } else if (expression instanceof Expression.Element) {
      // A part fails where it would have to add a key to such a table.
      mayFail = isWatched(expression);
    }
    for (Expression operand : expression.operands()) {
      mayFail |= mayFail(operand);
    }
    return mayFail;
  }

  /** Whether this is a setting or a table of the script's own, or an element of one. */
  private boolean isShared(Expression place) {
    VariableFlow.Root root = variables.rootOf(place);
    return root != null
        && !findings.written.get(root.slot())
        && (!root.isWhole() || SpecialVariable.named(nameOf(place)) == null);
  }

  private boolean isWatched(Expression element) {
    return watched.contains(nameOf(element));
  }

  private static String nameOf(Expression place) {
    return ((Expression.Variable) Expressions.root(place)).name();
  }
}
