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
public sealed interface Expression extends SyntaxNode {
  /** The expressions directly within this one. */
  List<Expression> operands();

  @Override
  default List<Expression> parts() {
    return operands();
  }

  /** The expression without any parentheses around it. */
  default Expression bare() {
    return this instanceof Group group ? group.inner().bare() : this;
  }

  /** What an element is in, at any depth. Anything else is its own root. */
  default Expression root() {
    return this instanceof Element element ? element.array().root() : this;
  }

  /** How many pairs of brackets a place has. */
  default int depth() {
    return this instanceof Element element ? element.array().depth() + 1 : 0;
  }

  /** All of a place's subscripts, the outermost array's first. */
  default List<Expression> allSubscripts() {
    return this instanceof Element element
        ? Tree.join(element.array().allSubscripts(), element.subscripts())
        : List.of();
  }

  /** Gives -1 for anything but a field with a constant number. */
  default int fieldNumber() {
    return this instanceof Field field && field.index() instanceof NumberLiteral index
        ? (int) index.value()
        : -1;
  }

  default boolean isRecord() {
    return fieldNumber() == 0;
  }

  default boolean isVariable(String name) {
    return bare() instanceof Variable variable && variable.name().equals(name);
  }

  default boolean isAssignable() {
    return this instanceof Variable || this instanceof Element || this instanceof Field;
  }

  /** Whether it is a string or a number. */
  default boolean isLiteral() {
    return this instanceof StringLiteral || this instanceof NumberLiteral;
  }

  default boolean isCallOf(Builtin... functions) {
    return this instanceof BuiltinCall call && List.of(functions).contains(call.function());
  }

  /** An expression that has no operands. */
  sealed interface Leaf extends Expression {
    @Override
    default List<Expression> operands() {
      return List.of();
    }
  }

  /** An operator that assigns to its target. */
  sealed interface Change extends Expression {
    Expression target();
  }

  /** A decimal, octal or hexadecimal constant. */
  record NumberLiteral(Span span, double value) implements Leaf {}

  /** A quoted string, with its escapes replaced. */
  record StringLiteral(Span span, Str value) implements Leaf {}

  /** The text between the slashes, escapes and all; typed if it starts with an at sign. */
  record RegexLiteral(Span span, Str pattern, boolean typed) implements Leaf {}

  /** A name, as {@code space::name} if it is in a namespace other than awk's. */
  record Variable(Span span, String name) implements Leaf {}

  /** {@code array[a, b]}. */
  record Element(Span span, Expression array, List<Expression> subscripts) implements Expression {
    @Override
    public List<Expression> operands() {
      return Tree.join(List.of(array), subscripts);
    }
  }

  /** {@code $index}. */
  record Field(Span span, Expression index) implements Expression {
    @Override
    public List<Expression> operands() {
      return List.of(index);
    }
  }

  /** An expression in parentheses. */
  record Group(Span span, Expression inner) implements Expression {
    @Override
    public List<Expression> operands() {
      return List.of(inner);
    }
  }

  /** {@code target = value}. */
  record Assignment(Span span, Expression target, Expression value) implements Change {
    @Override
    public List<Expression> operands() {
      return List.of(target, value);
    }
  }

  /** {@code target += value}, or another such operator. */
  record CompoundAssignment(Span span, Operator operator, Expression target, Expression value)
      implements Change {
    @Override
    public List<Expression> operands() {
      return List.of(target, value);
    }
  }

  /** {@code ++} with an amount of 1, or {@code --} with -1. */
  record Increment(Span span, Expression target, int amount, boolean prefix) implements Change {
    @Override
    public List<Expression> operands() {
      return List.of(target);
    }
  }

  /** A binary operation on numbers. */
  record Arithmetic(Span span, Operator operator, Expression left, Expression right)
      implements Expression {
    @Override
    public List<Expression> operands() {
      return List.of(left, right);
    }
  }

  /** Unary minus or plus. */
  record Sign(Span span, boolean negative, Expression operand) implements Expression {
    @Override
    public List<Expression> operands() {
      return List.of(operand);
    }
  }

  /** {@code !operand}. */
  record Not(Span span, Expression operand) implements Expression {
    @Override
    public List<Expression> operands() {
      return List.of(operand);
    }
  }

  /** {@code left < right}, or any other relation. */
  record Comparison(Span span, Relation relation, Expression left, Expression right)
      implements Expression {
    @Override
    public List<Expression> operands() {
      return List.of(left, right);
    }
  }

  /** {@code subject ~ regex} or {@code subject !~ regex}. */
  record Match(Span span, boolean negated, Expression subject, Expression regex)
      implements Expression {
    @Override
    public List<Expression> operands() {
      return List.of(subject, regex);
    }
  }

  /** Two or more expressions side by side. */
  record Concatenation(Span span, List<Expression> parts) implements Expression {
    @Override
    public List<Expression> operands() {
      return parts;
    }
  }

  /** A chain of {@code &&}, flat so that a long one is not deep. */
  record And(Span span, List<Expression> operands) implements Expression {}

  /** A chain of {@code ||}, flat so that a long one is not deep. */
  record Or(Span span, List<Expression> operands) implements Expression {}

  /** {@code condition ? ifTrue : ifFalse}. */
  record Conditional(Span span, Expression condition, Expression ifTrue, Expression ifFalse)
      implements Expression {
    @Override
    public List<Expression> operands() {
      return List.of(condition, ifTrue, ifFalse);
    }
  }

  /** {@code (a, b) in array}. */
  record Membership(Span span, List<Expression> subscripts, Expression array)
      implements Expression {
    @Override
    public List<Expression> operands() {
      return Tree.join(subscripts, List.of(array));
    }
  }

  /**
   * A call of a function of the script or its host, or of a built-in one with an unreserved name.
   */
  record Call(Span span, Name function, List<Expression> arguments) implements Expression {
    @Override
    public List<Expression> operands() {
      return arguments;
    }
  }

  /** A call of the function whose name a variable holds. */
  record IndirectCall(Span span, Variable function, List<Expression> arguments)
      implements Expression {
    @Override
    public List<Expression> operands() {
      return Tree.join(List.of(function), arguments);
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
    public List<Expression> operands() {
      return arguments;
    }
  }

  /** Any form of {@code getline}. */
  record Getline(Span span, @Nullable Expression target, @Nullable Redirect source)
      implements Expression {
    @Override
    public List<Expression> operands() {
      return Tree.join(Redirect.nameOf(source), target == null ? List.of() : List.of(target));
    }
  }
}
