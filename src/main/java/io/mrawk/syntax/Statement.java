package io.mrawk.syntax;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement as its author wrote it. */
public sealed interface Statement extends SyntaxNode {
  @Override
  default List<? extends SyntaxNode> parts() {
    return List.of();
  }

  /** A block's statements, or the one statement that stands in a block's place. */
  default List<Statement> statements() {
    return List.of(this);
  }

  /** A loop that runs while its condition holds, or for ever if it has none. */
  sealed interface Loop extends Statement {
    @Nullable Expression condition();

    Statement body();
  }

  /** Statements in braces. A lone semicolon is an empty block. */
  record Block(Span span, List<Statement> statements) implements Statement {
    @Override
    public List<? extends SyntaxNode> parts() {
      return statements;
    }
  }

  /** An expression run for its effect. */
  record Evaluate(Span span, Expression expression) implements Statement {
    @Override
    public List<? extends SyntaxNode> parts() {
      return List.of(expression);
    }
  }

  /** {@code print}, or {@code printf} if formatted. */
  record Print(
      Span span, boolean formatted, List<Expression> arguments, @Nullable Redirect destination)
      implements Statement {
    @Override
    public List<Expression> parts() {
      return Tree.join(arguments, Redirect.nameOf(destination));
    }
  }

  /** An {@code if} with its chain of {@code else if}, flat so that a long one is not deep. */
  record If(Span span, List<Branch> branches, @Nullable Statement otherwise) implements Statement {
    @Override
    public List<? extends SyntaxNode> parts() {
      List<SyntaxNode> parts = new ArrayList<>();
      for (Branch branch : branches) {
        parts.add(branch.condition());
        parts.add(branch.body());
      }
      parts.addAll(Tree.present(otherwise));
      return parts;
    }
  }

  /** {@code while (condition) body}. */
  record While(Span span, Expression condition, Statement body) implements Loop {
    @Override
    public List<? extends SyntaxNode> parts() {
      return List.of(condition, body);
    }
  }

  /** {@code do body while (condition)}. */
  record DoWhile(Span span, Statement body, Expression condition) implements Loop {
    @Override
    public List<? extends SyntaxNode> parts() {
      return List.of(body, condition);
    }
  }

  /** {@code for (start; condition; step) body}. */
  record For(
      Span span,
      @Nullable Statement start,
      @Nullable Expression condition,
      @Nullable Statement step,
      Statement body)
      implements Loop {
    @Override
    public List<? extends SyntaxNode> parts() {
      return Tree.present(start, condition, step, body);
    }
  }

  /** {@code for (variable in array) body}. */
  record ForIn(Span span, Expression.Variable variable, Expression array, Statement body)
      implements Statement {
    @Override
    public List<? extends SyntaxNode> parts() {
      return List.of(variable, array, body);
    }
  }

  /** {@code switch}, whose cases fall through. */
  record Switch(Span span, Expression subject, List<Case> cases) implements Statement {
    @Override
    public List<? extends SyntaxNode> parts() {
      List<SyntaxNode> parts = Tree.present(subject);
      for (Case each : cases) {
        parts.addAll(Tree.present(each.label()));
        parts.addAll(each.body());
      }
      return parts;
    }
  }

  /** A statement of one keyword. */
  record Jump(Span span, JumpKind kind) implements Statement {}

  /** {@code exit}. */
  record Exit(Span span, @Nullable Expression status) implements Statement {
    @Override
    public List<? extends SyntaxNode> parts() {
      return Tree.present(status);
    }
  }

  /** {@code return}. */
  record Return(Span span, @Nullable Expression value) implements Statement {
    @Override
    public List<? extends SyntaxNode> parts() {
      return Tree.present(value);
    }
  }

  /** {@code delete} of an element, or of all that a variable holds. */
  record Delete(Span span, Expression target) implements Statement {
    @Override
    public List<? extends SyntaxNode> parts() {
      return List.of(target);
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
