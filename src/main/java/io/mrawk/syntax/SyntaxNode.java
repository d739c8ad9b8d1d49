package io.mrawk.syntax;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A rule, function, statement or expression of the syntax tree. */
public sealed interface SyntaxNode permits Rule, FunctionDefinition, Statement, Expression {
  Span span();

  /** The nodes directly within this one, in the order of the text. */
  List<? extends SyntaxNode> parts();

  /** The author's own words. */
  default String text() {
    return span().text();
  }

  default boolean encloses(SyntaxNode inner) {
    return span().encloses(inner.span());
  }

  /** This node and all those within it, parents before children. */
  default List<SyntaxNode> nodes() {
    return Tree.nodes(List.of(this));
  }

  /** Those of its {@link #nodes} that are of one kind. */
  default <T> Stream<T> find(Class<T> kind) {
    return nodes().stream().filter(kind::isInstance).map(kind::cast);
  }

  default boolean has(Class<?> kind) {
    return find(kind).findAny().isPresent();
  }

  /** The array of an element, of an {@code in} test or of a loop over keys. */
  default @Nullable Expression array() {
    return null;
  }

  /** The variable, element or field that this node itself assigns, if it names one. */
  default @Nullable Expression assigned() {
    if (this instanceof Expression.Change change) {
      return change.target();
    } else if (this instanceof Expression.Getline getline) {
      return getline.target();
    } else if (this instanceof Statement.ForIn loop) {
      return loop.variable();
    }
    return this instanceof Expression.BuiltinCall call ? call.target() : null;
  }
}
