package io.mrawk.check.analysis;

import io.mrawk.function.Builtin;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Expression.BuiltinCall;
import io.mrawk.syntax.Rule;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds the values that no record affects, such as a test of the input file's name. */
public final class SplitConstants {
  private static final Set<String> SET_BY_RECORDS = Set.of("NF", "NR", "FNR", "RT");

  private final CheckedScript subject;
  private final Set<ScriptVariable> seen = new HashSet<>();
  private int steps;

  private SplitConstants(CheckedScript subject) {
    this.subject = subject;
  }

  /** Whether a value is the same for every record of a split. */
  public static boolean include(Expression value, CheckedScript subject) {
    return new SplitConstants(subject).isConstant(value);
  }

  private boolean isConstant(Expression value) {
    List<Expression> parts = subject.calls.reached(value, Expression.class);
    steps += parts.size();
    // A regex that is no operand of a match or a built-in function tests the record.
    long operandRegexes =
        parts.stream()
            .filter(part -> part instanceof Expression.Match || part instanceof BuiltinCall)
            .flatMap(part -> part.operands().stream())
            .filter(Expression.RegexLiteral.class::isInstance)
            .count();
    return steps <= ValueOrigins.MOST_STEPS
        && parts.stream().filter(Expression.RegexLiteral.class::isInstance).count()
            == operandRegexes
        && parts.stream().noneMatch(this::varies);
  }

  private boolean varies(Expression part) {
    if (part instanceof Expression.Variable mention) {
      ScriptVariable variable = subject.variables.of(mention);
      return SET_BY_RECORDS.contains(variable.name)
          || (seen.add(variable) && variable.writes().stream().anyMatch(this::varies));
    }
    if (part instanceof BuiltinCall call) {
      boolean edits = call.function() == Builtin.SUB || call.function() == Builtin.GSUB;
      // With no target, these and a bare length work on the record.
      return call.arguments().size() < (edits ? 3 : 1);
    }
    return part instanceof Expression.Field
        || part instanceof Expression.Getline
        || part instanceof Expression.IndirectCall;
  }

  /** A literal that is assigned among the main rules is a flag, which some record sets. */
  private boolean varies(VariableUse write) {

    Expression value = write.value();
    return !subject.isWithin(Rule.Kind.BEGIN, write.span())
        && (value == null
            || write.action() == VariableUse.Action.COUNT
            || value.isLiteral()
            || !isConstant(value));
  }
}
