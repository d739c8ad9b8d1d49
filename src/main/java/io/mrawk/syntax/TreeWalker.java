package io.mrawk.syntax;

/** Visits every node in source order. Override a method, and call it on super to go deeper. */
public abstract class TreeWalker {
  public void walk(Script script) {
    for (Rule rule : script.rules()) {
      walk(rule);
    }
    for (FunctionDefinition function : script.functions()) {
      walk(function);
    }
  }

  public void walk(Rule rule) {
    if (rule.pattern() != null) {
      walk(rule.pattern());
    }
    if (rule.rangeEnd() != null) {
      walk(rule.rangeEnd());
    }
    if (rule.action() != null) {
      walk(rule.action());
    }
  }

  public void walk(FunctionDefinition function) {
    walk(function.body());
  }

  public void walk(Statement statement) {
    for (Object part : statement.parts()) {
      walkPart(part);
    }
  }

  public void walk(Expression expression) {
    for (Expression operand : expression.operands()) {
      walk(operand);
    }
  }

  /** Walks a rule, a statement or an expression. */
  public final void walkPart(Object part) {
    if (part instanceof Rule rule) {
      walk(rule);
    } else if (part instanceof Statement statement) {
      walk(statement);
    } else {
      walk((Expression) part);
    }
  }
}
