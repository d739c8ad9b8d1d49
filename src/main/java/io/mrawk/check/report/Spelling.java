package io.mrawk.check.report;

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

  /**
   * The candidate that a name is almost surely a mistyping of. Authors tell related names apart by
   * a digit, a first or last letter, a plural or capitals, so those differences are no slips.
   */
  public static Optional<String> mistyped(String name, Collection<String> candidates) {
    return candidates.stream()
        .filter(candidate -> isSlip(unqualified(name, candidate), unqualified(candidate, name)))
        .findFirst();
  }

  /** A namespace that two names share makes them no more alike. */
  private static String unqualified(String name, String other) {
    int end = name.indexOf("::") + 2;
    return end > 1 && other.startsWith(name.substring(0, end)) ? name.substring(end) : name;
  }

  private static boolean isSlip(String name, String meant) {
    if (Math.min(name.length(), meant.length()) < 3
        || Math.abs(name.length() - meant.length()) > 1
        || name.charAt(0) != meant.charAt(0)
        || stem(name).equals(stem(meant))) {
      return false;
    }
    if (name.length() != meant.length()) {
      return Math.min(name.length(), meant.length()) > 3
          && !name.contains(meant)
          && !meant.endsWith(name)
          && distance(name, meant) == 1;
    }
    int[] changed =
        IntStream.range(0, name.length()).filter(i -> name.charAt(i) != meant.charAt(i)).toArray();
    if (changed.length == 1 && !name.equalsIgnoreCase(meant)) {
      // One letter makes another short word, as from "abort" to "asort".
      return name.length() > 5 && changed[0] < name.length() - 1 && isInsideWord(name, changed[0]);
    }
    return name.length() > 3 && distance(name, meant) == 1;
  }

  /** Unlike the x in "max_x_value" or "maxXValue". */
  private static boolean isInsideWord(String name, int at) {
    return Character.isLetter(name.charAt(at - 1))
        && Character.isLowerCase(name.charAt(at)) == Character.isLowerCase(name.charAt(at - 1));
  }

  private static String stem(String name) {
    return name.replaceAll("\\d|[sS_]$", "");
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
