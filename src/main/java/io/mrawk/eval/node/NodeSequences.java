package io.mrawk.eval.node;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Helps to build sequences as shallow trees. The JIT folds a node's fields but not a list's items,
 * and it inlines only so deep.
 */
public final class NodeSequences {
  private static final int WIDTH = 4;

  private NodeSequences() {}

  /** Divides two or more items into two, three or four runs. */
  public static <T> List<List<T>> divide(List<T> items) {
    int length = 1;
    while (length * WIDTH < items.size()) {
      length *= WIDTH;
    }
    List<List<T>> groups = new ArrayList<>();
    for (int from = 0; from < items.size(); from += length) {
      groups.add(items.subList(from, Math.min(from + length, items.size())));
    }
    return groups;
  }

  public static <T> @Nullable T optional(List<T> items, int index) {
    return index < items.size() ? items.get(index) : null;
  }
}
