package io.mrawk.syntax;

import io.mrawk.function.Argument;
import io.mrawk.function.Builtin;
import io.mrawk.text.Str;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An expression as its author wrote it. A {@code target} is a {@link Variable}, {@link Element} or
 * {@link Field}; an {@code array} is a {@link Variable} or {@link Element}.
 */
public sealed interface Expression {
  Span span();

  <R> R accept(Visitor<R> visitor);

  /** One method for each kind of expression. */
  interface Visitor<R> {
    R visit(NumberLiteral node);

    R visit(StringLiteral node);

    R visit(RegexLiteral node);

    R visit(Variable node);

    R visit(Element node);

    R visit(Field node);

    R visit(Group node);

    R visit(Assignment node);

    R visit(CompoundAssignment node);

    R visit(Increment node);

    R visit(Arithmetic node);

    R visit(Sign node);

    R visit(Not node);

    R visit(Comparison node);

    R visit(Match node);

    R visit(Concatenation node);

    R visit(And node);

    R visit(Or node);

    R visit(Conditional node);

    R visit(Membership node);

    R visit(Call node);

    R visit(IndirectCall node);

    R visit(BuiltinCall node);

    R visit(Getline node);
  }

  /** A decimal, octal or hexadecimal constant. */
  record NumberLiteral(Span span, double value) implements Expression {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visit(this);
    }
  }

  /** A quoted string, with its escapes replaced. */
  record StringLiteral(Span span, Str value) implements Expression {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visit(this);
    }
  }

  /** The text between the slashes, escapes and all; typed if it starts with an at sign. */
  record RegexLiteral(Span span, Str pattern, boolean typed) implements Expression {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visit(this);
    }
  }

  /** A name, as {@code space::name} if it is in a namespace other than awk's. */
  record Variable(Span span, String name) implements Expression {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visit(this);
    }
  }

  /** {@code array[a, b]}. */
  record Element(Span span, Expression array, List<Expression> subscripts) implements Expression {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visit(this);
    }
  }

  /** {@code $index}. */
  record Field(Span span, Expression index) implements Expression {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visit(this);
    }
  }

  /** An expression in parentheses. */
  record Group(Span span, Expression inner) implements Expression {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visit(this);
    }
  }

  /** {@code target = value}. */
  record Assignment(Span span, Expression target, Expression value) implements Expression {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visit(this);
    }
  }

  /** {@code target += value} and its kin. */
  record CompoundAssignment(Span span, Operator operator, Expression target, Expression value)
      implements Expression {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visit(this);
    }
  }

  /** {@code ++} with an amount of 1, or {@code --} with -1. */
  record Increment(Span span, Expression target, int amount, boolean prefix) implements Expression {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visit(this);
    }
  }

  /** A binary operation on numbers. */
  record Arithmetic(Span span, Operator operator, Expression left, Expression right)
      implements Expression {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visit(this);
    }
  }

  /** Unary minus or plus. */
  record Sign(Span span, boolean negative, Expression operand) implements Expression {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visit(this);
    }
  }

  /** {@code !operand}. */
  record Not(Span span, Expression operand) implements Expression {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visit(this);
    }
  }

  /** {@code left < right} and its kin. */
  record Comparison(Span span, Relation relation, Expression left, Expression right)
      implements Expression {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visit(this);
    }
  }

  /** {@code subject ~ regex} or {@code subject !~ regex}. */
  record Match(Span span, boolean negated, Expression subject, Expression regex)
      implements Expression {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visit(this);
    }
  }

  /** Two or more expressions side by side. */
  record Concatenation(Span span, List<Expression> parts) implements Expression {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visit(this);
    }
  }

  /** A chain of {@code &&}, flat so that a long one is not deep. */
  record And(Span span, List<Expression> operands) implements Expression {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visit(this);
    }
  }

  /** A chain of {@code ||}, flat so that a long one is not deep. */
  record Or(Span span, List<Expression> operands) implements Expression {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visit(this);
    }
  }

  /** {@code condition ? ifTrue : ifFalse}. */
  record Conditional(Span span, Expression condition, Expression ifTrue, Expression ifFalse)
      implements Expression {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visit(this);
    }
  }

  /** {@code (a, b) in array}. */
  record Membership(Span span, List<Expression> subscripts, Expression array)
      implements Expression {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visit(this);
    }
  }

  /**
   * A call of a function of the script or its host, or of a built-in one with an unreserved name.
   */
  record Call(Span span, Name function, List<Expression> arguments) implements Expression {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visit(this);
    }
  }

  /** A call of the function whose name a variable holds. */
  record IndirectCall(Span span, Variable function, List<Expression> arguments)
      implements Expression {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visit(this);
    }
  }

  /**
   * A call of a built-in function whose name is reserved. A bare {@code length} has no arguments.
   */
  record BuiltinCall(Span span, Builtin function, List<Expression> arguments)
      implements Expression {
    /** The argument that is assigned, such as the third of {@code sub}, if it is given. */
    public @Nullable Expression target() {
      return function.isGiven(Argument.ASSIGNED, arguments.size())
          ? arguments.get(function.positionOf(Argument.ASSIGNED))
          : null;
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visit(this);
    }
  }

  /** Any form of {@code getline}. */
  record Getline(Span span, @Nullable Expression target, @Nullable Redirect source)
      implements Expression {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visit(this);
    }
  }
}
