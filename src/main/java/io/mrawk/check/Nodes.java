package io.mrawk.check;

import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Script;
import io.mrawk.syntax.Statement;
import io.mrawk.syntax.TreeWalker;
import java.util.ArrayList;
import java.util.List;

/** All the statements and expressions within part of a script, parents before children. */
final class Nodes extends TreeWalker {
  private final List<Object> all = new ArrayList<>();

  static Nodes in(Script script) {
    Nodes nodes = new Nodes();
    nodes.walk(script);
    return nodes;
  }

  static Nodes in(Statement statement) {
    Nodes nodes = new Nodes();
    nodes.walk(statement);
    return nodes;
  }

  static Nodes in(Expression expression) {
    Nodes nodes = new Nodes();
    nodes.walk(expression);
    return nodes;
  }

  @Override
  public void walk(Statement statement) {
    all.add(statement);
    super.walk(statement);
  }

  @Override
  public void walk(Expression expression) {
    all.add(expression);
    super.walk(expression);
  }

  <T> List<T> of(Class<T> kind) {
    return all.stream().filter(kind::isInstance).map(kind::cast).toList();
  }
}
