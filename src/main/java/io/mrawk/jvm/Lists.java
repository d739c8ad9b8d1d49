package io.mrawk.jvm;

import java.util.List;
import java.util.function.Predicate;

/** Stands in for {@code Stream.dropWhile}, whose stub in the lowered classes is wrong. */
public final class Lists {
  private Lists() {}

  /** The list from its first element that passes the test; empty if none does. */
  public static <T> List<T> fromFirst(List<T> list, Predicate<T> test) {
    int first = 0;
    while (first < list.size() && !test.test(list.get(first))) {
      first++;
    }
    return list.subList(first, list.size());
  }
}
