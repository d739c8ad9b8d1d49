package io.mrawk.check.analysis;

import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Script;
import io.mrawk.syntax.Statement;
import io.mrawk.syntax.TreeWalker;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** All the statements and expressions within part of a script, parents before children. */
public final class SyntaxNodes extends TreeWalker {
  private final List<Object> all = new ArrayList<>();

  public static SyntaxNodes in(Script script) {
    SyntaxNodes nodes = new SyntaxNodes();
    nodes.walkAll(script.parts());
    return nodes;
  }

  public static SyntaxNodes in(Statement statement) {
    SyntaxNodes nodes = new SyntaxNodes();
    nodes.walk(statement);
    return nodes;
  }

  public static SyntaxNodes in(Expression expression) {
    SyntaxNodes nodes = new SyntaxNodes();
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

  public <T> List<T> of(Class<T> kind) {
    return stream(kind).toList();
  }

  public <T> Stream<T> stream(Class<T> kind) {
    return all.stream().filter(kind::isInstance).map(kind::cast);
  }
}
