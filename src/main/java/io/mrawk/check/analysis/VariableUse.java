package io.mrawk.check.analysis;

import io.mrawk.syntax.Expression;
import io.mrawk.syntax.FunctionDefinition;
import io.mrawk.syntax.Span;
import org.jspecify.annotations.Nullable;

/**
 * One mention of a variable.
 *
 * @param whole the variable, or the element of it that is used
 * @param value what is assigned, the array that is iterated, or the call or getline that gets it
 * @param function where the mention is; null in a rule
 * @param setBefore whether the same rule or function has certainly given it a value by now
 */
public record VariableUse(
    ScriptVariable variable,
    Expression.Variable node,
    Expression whole,
    Action action,
    Shape shape,
    @Nullable Expression value,
    @Nullable FunctionDefinition function,
    boolean setBefore) {

  /** What the mention does with the variable. */
  public enum Action {
    READ,
    /** An element that is a statement by itself, which creates it. */
    TOUCH,
    /** Given to isarray or typeof, so the script is ready for either shape. */
    INSPECT,
    /** Given by name to a function, which may fill it if it is an array. */
    PASS,
    ASSIGN,
    /** Changed by arithmetic, as by {@code ++} or {@code +=}. */
    COUNT,
    /** Changed in place, as by sub or asort. */
    EDIT,
    /** Set from outside, as by getline or split. */
    FILL,
    ITERATE,
    DELETE
  }

  /** Whether the variable is taken for a scalar or an array. */
  public enum Shape {
    SCALAR,
    ARRAY,
    EITHER
  }

  public boolean writes() {
    return action == Action.COUNT || action == Action.EDIT || replaces();
  }

  /** Naming an element creates it, and a function may fill an array that it is passed. */
  public boolean mayFill() {
    return writes() || action == Action.TOUCH || action == Action.PASS;
  }

  public boolean reads() {
    return !replaces() && action != Action.DELETE;
  }

  private boolean replaces() {
    return action == Action.ASSIGN || action == Action.FILL || action == Action.ITERATE;
  }

  public Span span() {
    return node.span();
  }
}
