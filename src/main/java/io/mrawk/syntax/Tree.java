package io.mrawk.syntax;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes lists of nodes. */
public final class Tree {
  private Tree() {}

  /** These nodes and all those within them, parents before children. */
  public static List<SyntaxNode> nodes(List<? extends SyntaxNode> roots) {
    return addAll(roots, new ArrayList<>());
  }

  private static List<SyntaxNode> addAll(List<? extends SyntaxNode> roots, List<SyntaxNode> all) {
    for (SyntaxNode node : roots) {
      all.add(node);
      addAll(node.parts(), all);
    }
    return all;
  }

  public static <T> List<T> join(List<? extends T> first, List<? extends T> second) {
    List<T> both = new ArrayList<>(first);
    both.addAll(second);
    return both;
  }

  /** Those of the parts that are not null. */
  static List<SyntaxNode> present(@Nullable SyntaxNode... parts) {
    List<SyntaxNode> present = new ArrayList<>();
    for (SyntaxNode part : parts) {
      if (part != null) {
        present.add(part);
      }
    }
    return present;
  }
}
