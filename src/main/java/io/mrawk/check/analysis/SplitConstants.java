package io.mrawk.check.analysis;

import io.mrawk.function.Builtin;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Expression.BuiltinCall;
import io.mrawk.syntax.FunctionDefinition;
import io.mrawk.syntax.Rule;
import io.mrawk.syntax.Statement;
import io.mrawk.syntax.SyntaxNode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds the values that no record affects, such as a test of the input file's name. */
public final class SplitConstants {
  private static final Set<String> SET_BY_RECORDS = Set.of("NF", "NR", "FNR", "RT");

  private final CheckedScript subject;
  private final Set<ScriptVariable> seen = new HashSet<>();
  private final Set<String> followed = new HashSet<>();
  private int steps;

  private SplitConstants(CheckedScript subject) {
    this.subject = subject;
  }

  /** Whether a value is the same for every record of a split. */
  public static boolean include(Expression value, CheckedScript subject) {
    return new SplitConstants(subject).isConstant(value);
  }

  /**
   * The expressions in some code and its functions that do not wait on a test of a setting or of
   * the input file. One script may hold code for several tasks or inputs behind such tests.
   */
  public static List<Expression> runUnderAnySetting(List<SyntaxNode> code, CheckedScript subject) {
    List<Expression> tests =
        subject.conditions.stream()
            .map(TestedCondition::test)
            .filter(test -> !test.isLiteral())
            .limit(CheckedScript.MOST_STEPS)
            .filter(test -> include(test, subject) || CodeForms.testsFirstFile(test.bare()))
            .toList();
    List<Expression> found = new ArrayList<>();
    new SplitConstants(subject).collect(code, tests, found);
    return found;
  }

  /** Returns false once one of the tests may have skipped the code that follows. */
  private boolean collect(
      List<? extends SyntaxNode> code, List<Expression> tests, List<Expression> found) {
    for (SyntaxNode node : code) {
      if (isSwitched(node, tests)) {
        if (node.has(Statement.Jump.class) || node.has(Statement.Return.class)) {
          return false;
        }
        continue;
      }
      if (node instanceof Expression expression) {
        found.add(expression);
      }
      FunctionDefinition callee = subject.facts.functionCalledBy(node);
      if (callee != null && followed.add(callee.name().text())) {
        collect(callee.parts(), tests, found);
      }
      if (!collect(node.parts(), tests, found)) {
        return false;
      }
    }
    return true;
  }

  private boolean isSwitched(SyntaxNode node, List<Expression> tests) {
    if (node instanceof Rule
        || node instanceof Statement.If
        || node instanceof Expression.Conditional) {
      return node.parts().stream()
          .filter(Expression.class::isInstance)
          .anyMatch(condition -> tests.stream().anyMatch(condition::encloses));
    }
    return node instanceof Statement.Switch choice && include(choice.subject(), subject);
  }

  private boolean isConstant(Expression value) {
    List<SyntaxNode> parts = subject.facts.reachedFrom(List.of(value));
    steps += parts.size();
    // A regex that is no operand of a match or a built-in function tests the record.
    long operandRegexes =
        parts.stream()
            .filter(part -> part instanceof Expression.Match || part instanceof BuiltinCall)
            .flatMap(part -> part.parts().stream())
            .filter(Expression.RegexLiteral.class::isInstance)
            .count();
    return steps <= CheckedScript.MOST_STEPS
        && parts.stream().filter(Expression.RegexLiteral.class::isInstance).count()
            == operandRegexes
        && parts.stream().noneMatch(this::varies);
  }

  private boolean varies(SyntaxNode part) {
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
    return !subject.isWithin(Rule.Kind.BEGIN, write.node())
        && (value == null
            || write.action() == VariableUse.Action.COUNT
            || value.isLiteral()
            || !isConstant(value));
  }
}
