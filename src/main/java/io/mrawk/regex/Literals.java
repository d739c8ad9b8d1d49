package io.mrawk.regex;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;

/**
 * A few strings of which every match of some node holds at least one. Each char stands for a byte.
 *
 * @param strings the alternatives; none if nothing is known
 * @param whole whether the node matches nothing but these strings
 * @param lead the most bytes of a match that can come before its string
 * @param longest the most bytes in a match
 */
record Literals(List<String> strings, boolean whole, int lead, int longest) {
  /** A length that has no bound. */
  static final int ANY = Integer.MAX_VALUE;

  private static final int MOST_STRINGS = 8;
  private static final int MOST_SET_MEMBERS = 3;

  /** Bounds the work of checking one candidate, which keeps a search linear. */
  private static final int LONGEST_STRING = 64;

  /** What searching for one more string costs, as a rate of false alarms. */
  private static final double SEARCH_COST = 0.001;

  private static final List<String> EMPTY_STRING = List.of("");

  static Literals of(Node node, boolean utf8) {
    if (node instanceof Node.Chars chars) {
      return ofSet(chars.set(), utf8);
    }
    if (node instanceof Node.Sequence sequence) {
      return ofSequence(sequence.parts(), utf8);
    }
    if (node instanceof Node.Choice choice) {
      return ofChoice(choice.branches(), utf8);
    }
    if (node instanceof Node.Repeat repeat) {
      return ofRepeat(repeat, of(repeat.body(), utf8));
    }
    if (node instanceof Node.Group group) {
      return of(group.body(), utf8);
    }
    return unknown(0);
  }

  /** Whether searching for these strings can rule anything out. */
  boolean isUseful() {
    return cost() < 1;
  }

  private double cost() {
    double cost = strings.isEmpty() ? 1 : 0;
    for (String string : strings) {
      double chance = 1;
      for (int i = 0; i < string.length(); i++) {
        chance *= Needles.frequency(string.charAt(i));
      }
      cost += chance + SEARCH_COST;
    }
    return cost;
  }

  private static Literals unknown(int longest) {
    return new Literals(List.of(), false, 0, longest);
  }

  private static Literals ofSet(CharSet set, boolean utf8) {
    List<String> strings = new ArrayList<>();
    int longest = 0;
    for (int code : set.fewMembers(MOST_SET_MEMBERS)) {
      String text = Character.toString(code);
      strings.add(
          code < Codes.firstWide(utf8) ? text : new String(text.getBytes(UTF_8), ISO_8859_1));
      longest = Math.max(longest, Codes.width(code, utf8));
    }
    if (strings.isEmpty()) {
      return unknown(set.mayContainWide() ? Codes.LONGEST : 1);
    }
    return new Literals(strings, true, 0, longest);
  }

  /** Joins neighbouring parts into runs of whole strings, and keeps the cheapest run or part. */
  private static Literals ofSequence(List<Node> parts, boolean utf8) {
    Literals best = unknown(0);
    Literals run = new Literals(EMPTY_STRING, true, 0, 0);
    boolean unbroken = true;
    int length = 0;
    for (Node node : parts) {
      Literals part = of(node, utf8);
      if (run.canJoin(part)) {
        run = run.join(part);
      } else {
        best = best.orCheaper(run);
        run = new Literals(part.strings, part.whole, sum(length, part.lead), part.longest);
        unbroken = false;
      }
      length = sum(length, part.longest);
    }
    if (unbroken) {
      return run;
    }
    best = best.orCheaper(run);
    return new Literals(best.strings, false, best.lead, length);
  }

  private Literals orCheaper(Literals other) {
    return other.cost() < cost() ? other : this;
  }

  private boolean canJoin(Literals next) {
    return whole
        && next.whole
        && strings.size() * next.strings.size() <= MOST_STRINGS
        && longest + next.longest <= LONGEST_STRING;
  }

  private Literals join(Literals next) {
    List<String> joined = new ArrayList<>();
    for (String head : strings) {
      for (String tail : next.strings) {
        joined.add(head.concat(tail));
      }
    }
    return new Literals(joined, true, lead, longest + next.longest);
  }

  private static Literals ofChoice(List<Node> branches, boolean utf8) {
    List<String> strings = new ArrayList<>();
    boolean whole = true;
    int lead = 0;
    int longest = 0;
    for (Node node : branches) {
      Literals branch = of(node, utf8);
      strings.addAll(branch.strings);
      if (branch.strings.isEmpty() || strings.size() > MOST_STRINGS) {
        return unknown(ANY);
      }
      whole &= branch.whole;
      lead = Math.max(lead, branch.lead);
      longest = Math.max(longest, branch.longest);
    }
    return new Literals(strings, whole, lead, longest);
  }

  private static Literals ofRepeat(Node.Repeat repeat, Literals body) {
    long bound = repeat.most() == Node.UNBOUNDED ? ANY : (long) body.longest * repeat.most();
    int longest = (int) Math.min(bound, ANY);
    if (repeat.least() > 0) {
      return new Literals(body.strings, false, body.lead, longest);
    }
    if (repeat.most() == 1 && body.whole && body.strings.size() < MOST_STRINGS) {
      List<String> strings = new ArrayList<>(body.strings);
      strings.add("");
      return new Literals(strings, true, 0, longest);
    }
    return unknown(longest);
  }

  private static int sum(int first, int second) {
    return (int) Math.min((long) first + second, ANY);
  }
}
