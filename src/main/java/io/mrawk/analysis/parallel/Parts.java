package io.mrawk.analysis.parallel;

import io.mrawk.analysis.ScriptFacts;
import io.mrawk.function.Argument;
import io.mrawk.function.Builtin;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Rule;
import io.mrawk.syntax.Statement;
import io.mrawk.syntax.SyntaxNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Questions about the form of a script's rules, statements and expressions. */
final class Parts {
  private Parts() {}

  /** The rules of one kind as one sequence, in which a rule with no pattern is its statements. */
  static List<SyntaxNode> of(ScriptFacts facts, Rule.Kind kind) {
    List<SyntaxNode> parts = new ArrayList<>();
    for (Rule rule : facts.parsed().script().rules(kind)) {
      parts.addAll(rule.pattern() == null ? rule.body().statements() : List.of(rule));
    }
    return parts;
  }

  /** The sequences of statements that a rule or a statement may run. */
  static List<List<Statement>> bodiesOf(SyntaxNode part) {
    List<List<Statement>> bodies = new ArrayList<>();
    if (part instanceof Statement.Block block) {
      bodies.add(block.statements());
    } else if (part instanceof Statement.Switch choice) {
      for (Statement.Case each : choice.cases()) {
        bodies.add(each.body());
      }
    } else {
      for (SyntaxNode inner : part.parts()) {
        if (inner instanceof Statement body && !isControl(inner, part)) {
          bodies.add(body.statements());
        }
      }
    }
    return bodies;
  }

  /** Whether one of a statement's parts is its own, and not in one of its bodies. */
  @SuppressWarnings("ReferenceEquality")
  static boolean isControl(SyntaxNode inner, SyntaxNode part) {
    return inner instanceof Expression
        || (part instanceof Statement.For loop && inner != loop.body());
  }

  /** Whether its bodies run at most once, and nothing of it follows them. */
  static boolean isChoice(SyntaxNode part) {
    return part instanceof Rule || part instanceof Statement.If || part instanceof Statement.Block;
  }

  /** Whether two are written alike, but for spaces and the parentheses around them. */
  static boolean same(Expression one, Expression other) {
    Expression left = one.bare();
    Expression right = other.bare();
    List<Expression> operands = left.operands();
    boolean same =
        left.getClass() == right.getClass() && operands.size() == right.operands().size();
    for (int i = 0; same && i < operands.size(); i++) {
      same = same(operands.get(i), right.operands().get(i));
    }
    return same
        && (operands.isEmpty()
            ? left.text().equals(right.text())
            : left.text().replace(" ", "").equals(right.text().replace(" ", "")));
  }

  /** The {@code $0} that an expression uses without naming it. */
  static Expression record(Expression user) {
    return new Expression.Field(user.span(), new Expression.NumberLiteral(user.span(), 0));
  }

  /** Whether an operand is a regex literal that stands for itself, and not for a match with $0. */
  static boolean isPattern(
      Expression operand, int position, Expression parent, @Nullable Builtin called) {
    return operand.bare() instanceof Expression.RegexLiteral
        && (called == null
            ? parent instanceof Expression.Match && position == 1
            : called.argument(position) == Argument.REGEX);
  }

  /** Records of the tree are equal if they are written alike, so a set of them goes by identity. */
  static Set<SyntaxNode> newSet() {
    return Collections.newSetFromMap(new IdentityHashMap<>());
  }
}
