package io.mrawk.syntax;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The children of each kind of node. */
public final class Tree {
  private static final Operands OPERANDS = new Operands();
  private static final Parts PARTS = new Parts();

  private Tree() {}

  public static List<Expression> operands(Expression expression) {
    return expression.accept(OPERANDS);
  }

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

  /** The statements and expressions directly within a statement. */
  static List<?> parts(Statement statement) {
    return statement.accept(PARTS);
  }

  private static List<Expression> join(List<Expression> first, List<Expression> second) {
    List<Expression> both = new ArrayList<>(first);
    both.addAll(second);
    return both;
  }

  private static List<Expression> nameOf(@Nullable Redirect redirect) {
    return redirect == null ? List.of() : List.of(redirect.name());
  }

  private static List<Object> present(@Nullable Object... parts) {
    List<Object> present = new ArrayList<>();
    for (Object part : parts) {
      if (part != null) {
        present.add(part);
      }
    }
    return present;
  }

  private static final class Operands implements Expression.Visitor<List<Expression>> {
    @Override
    public List<Expression> visit(Expression.NumberLiteral node) {
      return List.of();
    }

    @Override
    public List<Expression> visit(Expression.StringLiteral node) {
      return List.of();
    }

    @Override
    public List<Expression> visit(Expression.RegexLiteral node) {
      return List.of();
    }

    @Override
    public List<Expression> visit(Expression.Variable node) {
      return List.of();
    }

    @Override
    public List<Expression> visit(Expression.Element node) {
      return join(List.of(node.array()), node.subscripts());
    }

    @Override
    public List<Expression> visit(Expression.Field node) {
      return List.of(node.index());
    }

    @Override
    public List<Expression> visit(Expression.Group node) {
      return List.of(node.inner());
    }

    @Override
    public List<Expression> visit(Expression.Assignment node) {
      return List.of(node.target(), node.value());
    }

    @Override
    public List<Expression> visit(Expression.CompoundAssignment node) {
      return List.of(node.target(), node.value());
    }

    @Override
    public List<Expression> visit(Expression.Increment node) {
      return List.of(node.target());
    }

    @Override
    public List<Expression> visit(Expression.Arithmetic node) {
      return List.of(node.left(), node.right());
    }

    @Override
    public List<Expression> visit(Expression.Sign node) {
      return List.of(node.operand());
    }

    @Override
    public List<Expression> visit(Expression.Not node) {
      return List.of(node.operand());
    }

    @Override
    public List<Expression> visit(Expression.Comparison node) {
      return List.of(node.left(), node.right());
    }

    @Override
    public List<Expression> visit(Expression.Match node) {
      return List.of(node.subject(), node.regex());
    }

    @Override
    public List<Expression> visit(Expression.Concatenation node) {
      return node.parts();
    }

    @Override
    public List<Expression> visit(Expression.And node) {
      return node.operands();
    }

    @Override
    public List<Expression> visit(Expression.Or node) {
      return node.operands();
    }

    @Override
    public List<Expression> visit(Expression.Conditional node) {
      return List.of(node.condition(), node.ifTrue(), node.ifFalse());
    }

    @Override
    public List<Expression> visit(Expression.Membership node) {
      return join(node.subscripts(), List.of(node.array()));
    }

    @Override
    public List<Expression> visit(Expression.Call node) {
      return node.arguments();
    }

    @Override
    public List<Expression> visit(Expression.IndirectCall node) {
      return join(List.of(node.function()), node.arguments());
    }

    @Override
    public List<Expression> visit(Expression.BuiltinCall node) {
      return node.arguments();
    }

    @Override
    public List<Expression> visit(Expression.Getline node) {
      return join(
          nameOf(node.source()), node.target() == null ? List.of() : List.of(node.target()));
    }
  }

  private static final class Parts implements Statement.Visitor<List<?>> {
    @Override
    public List<?> visit(Statement.Block node) {
      return node.statements();
    }

    @Override
    public List<?> visit(Statement.Evaluate node) {
      return present(node.expression());
    }

    @Override
    public List<?> visit(Statement.Print node) {
      return join(node.arguments(), nameOf(node.destination()));
    }

    @Override
    public List<?> visit(Statement.If node) {
      List<Object> parts = new ArrayList<>();
      for (Statement.Branch branch : node.branches()) {
        parts.add(branch.condition());
        parts.add(branch.body());
      }
      parts.addAll(present(node.otherwise()));
      return parts;
    }

    @Override
    public List<?> visit(Statement.While node) {
      return present(node.condition(), node.body());
    }

    @Override
    public List<?> visit(Statement.DoWhile node) {
      return present(node.body(), node.condition());
    }

    @Override
    public List<?> visit(Statement.For node) {
      return present(node.start(), node.condition(), node.step(), node.body());
    }

    @Override
    public List<?> visit(Statement.ForIn node) {
      return present(node.variable(), node.array(), node.body());
    }

    @Override
    public List<?> visit(Statement.Switch node) {
      List<Object> parts = present(node.subject());
      for (Statement.Case each : node.cases()) {
        parts.addAll(present(each.label()));
        parts.addAll(each.body());
      }
      return parts;
    }

    @Override
    public List<?> visit(Statement.Jump node) {
      return List.of();
    }

    @Override
    public List<?> visit(Statement.Exit node) {
      return present(node.status());
    }

    @Override
    public List<?> visit(Statement.Return node) {
      return present(node.value());
    }

    @Override
    public List<?> visit(Statement.Delete node) {
      return present(node.target());
    }
  }
}
