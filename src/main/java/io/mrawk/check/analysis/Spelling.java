package io.mrawk.check.analysis;

import java.util.Collection;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds the name that an author probably meant. */
public final class Spelling {
  /** Each search reads every name, so a generated script must not get one for each of its own. */
  public static final int MOST_SEARCHES = 50;

  private Spelling() {}

  /** Allows one slip in a short name and two in a longer one. Tiny names are all alike. */
  public static Optional<String> nearest(String name, Collection<String> candidates) {
    return nearest(name, candidates, name.length() < 3 ? 0 : name.length() < 6 ? 1 : 2);
  }

  /** Differences of case are free. Of equally near candidates, the first wins. */
  public static Optional<String> nearest(
      String name, Collection<String> candidates, int mostSlips) {
    String lower = name.toLowerCase(Locale.ROOT);
    String best = null;
    int limit = mostSlips;
    for (String candidate : candidates) {
      if (Math.abs(candidate.length() - name.length()) <= limit && !candidate.equals(name)) {
        int slips = distance(lower, candidate.toLowerCase(Locale.ROOT));
        if (slips <= limit) {
          best = candidate;
          limit = slips - 1;
        }
      }
    }
    return Optional.ofNullable(best);
  }

  /** Counts the letters added, dropped, changed or swapped with a neighbour. */
  private static int distance(String a, String b) {
    int[] twoBack = new int[b.length() + 1];
    int[] oneBack = IntStream.rangeClosed(0, b.length()).toArray();
    for (int i = 1; i <= a.length(); i++) {
      int[] row = new int[b.length() + 1];
      row[0] = i;
      for (int j = 1; j <= b.length(); j++) {
        int change = oneBack[j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        row[j] = Math.min(change, Math.min(oneBack[j], row[j - 1]) + 1);
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          row[j] = Math.min(row[j], twoBack[j - 2] + 1);
        }
      }
      twoBack = oneBack;
      oneBack = row;
    }
    return oneBack[b.length()];
  }
}
