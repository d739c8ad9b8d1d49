package io.mrawk.syntax;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Small questions about the syntax tree, and helpers for listing a node's children. */
public final class Tree {
  private Tree() {}

  /** The expression without any parentheses around it. */
  public static Expression bare(Expression expression) {
    Expression inner = expression;
    while (inner instanceof Expression.Group group) {
      inner = group.inner();
    }
    return inner;
  }

  public static boolean isAssignable(Expression expression) {
    return expression instanceof Expression.Variable
        || expression instanceof Expression.Element
        || expression instanceof Expression.Field;
  }

  static List<Expression> join(List<Expression> first, List<Expression> second) {
    List<Expression> both = new ArrayList<>(first);
    both.addAll(second);
    return both;
  }

  /** Those of the parts that are not null. */
  public static List<Object> present(@Nullable Object... parts) {
    List<Object> present = new ArrayList<>();
    for (Object part : parts) {
      if (part != null) {
        present.add(part);
      }
    }
    return present;
  }
}
