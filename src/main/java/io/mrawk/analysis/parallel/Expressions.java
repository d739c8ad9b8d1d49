package io.mrawk.analysis.parallel;

import io.mrawk.function.Argument;
import io.mrawk.function.Builtin;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Relation;
import io.mrawk.syntax.Tree;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Questions about the form of expressions. */
final class Expressions {
  private Expressions() {}

  /** Whether two are written alike, but for spaces and the parentheses around them. */
  static boolean same(Expression one, Expression other) {
    Expression left = Tree.bare(one);
    Expression right = Tree.bare(other);
    List<Expression> ofLeft = left.operands();
    List<Expression> ofRight = right.operands();
    if (left.getClass() != right.getClass() || ofLeft.size() != ofRight.size()) {
      return false;
    }
    if (ofLeft.isEmpty()) {
      return left.span().text().equals(right.span().text());
    }
    return allSame(ofLeft, ofRight)
        && left.span().text().replace(" ", "").equals(right.span().text().replace(" ", ""));
  }

  static boolean allSame(List<Expression> left, List<Expression> right) {
    boolean same = left.size() == right.size();
    for (int i = 0; same && i < left.size(); i++) {
      same = same(left.get(i), right.get(i));
    }
    return same;
  }

  /** What an element is in, at any depth. Anything else is its own root. */
  static Expression root(Expression place) {
    return place instanceof Expression.Element element ? root(element.array()) : place;
  }

  /** How many pairs of brackets a place has. */
  static int depth(Expression place) {
    return place instanceof Expression.Element element ? depth(element.array()) + 1 : 0;
  }

  /** All of a place's subscripts, the outermost array's first. */
  static List<Expression> subscripts(Expression place) {
    List<Expression> all = new ArrayList<>();
    if (place instanceof Expression.Element element) {
      all.addAll(subscripts(element.array()));
      all.addAll(element.subscripts());
    }
    return all;
  }

  static boolean isVariable(Expression expression, String name) {
    return Tree.bare(expression) instanceof Expression.Variable variable
        && variable.name().equals(name);
  }

  static boolean isRecord(Expression expression) {
    return expression instanceof Expression.Field field
        && field.index() instanceof Expression.NumberLiteral number
        && number.value() == 0;
  }

  /** The {@code $0} that an expression uses without naming it. */
  static Expression record(Expression user) {
    return new Expression.Field(user.span(), new Expression.NumberLiteral(user.span(), 0));
  }

  /** Whether an operand is a regex literal that stands for itself, and not for a match with $0. */
  static boolean isPattern(
      Expression operand, int position, Expression parent, @Nullable Builtin called) {
    return Tree.bare(operand) instanceof Expression.RegexLiteral
        && (called == null
            ? parent instanceof Expression.Match && position == 1
            : called.argument(position) == Argument.REGEX);
  }

  /** The relation that holds with its operands swapped. */
  static Relation mirrored(Relation relation) {
    return switch (relation) {
      case LESS -> Relation.GREATER;
      case LESS_OR_EQUAL -> Relation.GREATER_OR_EQUAL;
      case GREATER -> Relation.LESS;
      case GREATER_OR_EQUAL -> Relation.LESS_OR_EQUAL;
      case EQUAL, NOT_EQUAL -> relation;
    };
  }
}
