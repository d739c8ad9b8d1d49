package io.mrawk.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement as its author wrote it. */
public sealed interface Statement {
  Span span();

  <R> R accept(Visitor<R> visitor);

  /** One method for each kind of statement. */
  interface Visitor<R> {
    R visit(Block node);

    R visit(Evaluate node);

    R visit(Print node);

    R visit(If node);

    R visit(While node);

    R visit(DoWhile node);

    R visit(For node);

    R visit(ForIn node);

    R visit(Switch node);

    R visit(Jump node);

    R visit(Exit node);

    R visit(Return node);

    R visit(Delete node);
  }

  /** Statements in braces. A lone semicolon is an empty block. */
  record Block(Span span, List<Statement> statements) implements Statement {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visit(this);
    }
  }

  /** An expression run for its effect. */
  record Evaluate(Span span, Expression expression) implements Statement {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visit(this);
    }
  }

  /** {@code print}, or {@code printf} if formatted. */
  record Print(
      Span span, boolean formatted, List<Expression> arguments, @Nullable Redirect destination)
      implements Statement {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visit(this);
    }
  }

  /** An {@code if} with its chain of {@code else if}, flat so that a long one is not deep. */
  record If(Span span, List<Branch> branches, @Nullable Statement otherwise) implements Statement {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visit(this);
    }
  }

  /** {@code while (condition) body}. */
  record While(Span span, Expression condition, Statement body) implements Statement {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visit(this);
    }
  }

  /** {@code do body while (condition)}. */
  record DoWhile(Span span, Statement body, Expression condition) implements Statement {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visit(this);
    }
  }

  /** {@code for (start; condition; step) body}. */
  record For(
      Span span,
      @Nullable Statement start,
      @Nullable Expression condition,
      @Nullable Statement step,
      Statement body)
      implements Statement {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visit(this);
    }
  }

  /** {@code for (variable in array) body}. */
  record ForIn(Span span, Expression.Variable variable, Expression array, Statement body)
      implements Statement {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visit(this);
    }
  }

  /** {@code switch}, whose cases fall through. */
  record Switch(Span span, Expression subject, List<Case> cases) implements Statement {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visit(this);
    }
  }

  /** A statement of one keyword. */
  record Jump(Span span, JumpKind kind) implements Statement {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visit(this);
    }
  }

  /** {@code exit}. */
  record Exit(Span span, @Nullable Expression status) implements Statement {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visit(this);
    }
  }

  /** {@code return}. */
  record Return(Span span, @Nullable Expression value) implements Statement {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visit(this);
    }
  }

  /** {@code delete} of an element, or of all that a variable holds. */
  record Delete(Span span, Expression target) implements Statement {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visit(this);
    }
  }

  /** One condition of an {@link If} and what it guards. */
  record Branch(Expression condition, Statement body) {}

  /** A number, string or regex literal and its statements; no label means {@code default}. */
  record Case(Span span, @Nullable Expression label, List<Statement> body) {}

  /** The keyword of a {@link Jump}. */
  enum JumpKind {
    BREAK,
    CONTINUE,
    NEXT,
    NEXTFILE
  }
}
