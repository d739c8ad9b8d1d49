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
record RequiredLiterals(List<String> strings, boolean whole, int lead, int longest) {
  /** A length that has no bound. */
  static final int ANY = Integer.MAX_VALUE;

  private static final int MOST_STRINGS = 8;
  private static final int MOST_SET_MEMBERS = 3;

  /** Bounds the work of checking one candidate, which keeps a search linear. */
  private static final int LONGEST_STRING = 64;

  /** What searching for one more string costs, as a rate of false alarms. */
  private static final double SEARCH_COST = 0.001;

  private static final List<String> EMPTY_STRING = List.of("");

  static RequiredLiterals of(PatternNode node, boolean utf8) {
    if (node instanceof PatternNode.Chars chars) {
      return ofSet(chars.set(), utf8);
    }
    if (node instanceof PatternNode.Sequence sequence) {
      return ofSequence(sequence.parts(), utf8);
    }
    if (node instanceof PatternNode.Choice choice) {
      return ofChoice(choice.branches(), utf8);
    }
    if (node instanceof PatternNode.Repeat repeat) {
      return ofRepeat(repeat, of(repeat.body(), utf8));
    }
    if (node instanceof PatternNode.Group group) {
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
        chance *= LiteralSearch.frequency(string.charAt(i));
      }
      cost += chance + SEARCH_COST;
    }
    return cost;
  }

  private static RequiredLiterals unknown(int longest) {
    return new RequiredLiterals(List.of(), false, 0, longest);
  }

  private static RequiredLiterals ofSet(CharSet set, boolean utf8) {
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
    return new RequiredLiterals(strings, true, 0, longest);
  }

  /** Joins neighbouring parts into runs of whole strings, and keeps the cheapest run or part. */
  private static RequiredLiterals ofSequence(List<PatternNode> parts, boolean utf8) {
    RequiredLiterals best = unknown(0);
    RequiredLiterals run = new RequiredLiterals(EMPTY_STRING, true, 0, 0);
    boolean unbroken = true;
    int length = 0;
    for (PatternNode node : parts) {
      RequiredLiterals part = of(node, utf8);
      if (run.canJoin(part)) {
        run = run.join(part);
      } else {
        best = best.orCheaper(run);
        run = new RequiredLiterals(part.strings, part.whole, sum(length, part.lead), part.longest);
        unbroken = false;
      }
      length = sum(length, part.longest);
    }
    if (unbroken) {
      return run;
    }
    best = best.orCheaper(run);
    return new RequiredLiterals(best.strings, false, best.lead, length);
  }

  private RequiredLiterals orCheaper(RequiredLiterals other) {
    return other.cost() < cost() ? other : this;
  }

  private boolean canJoin(RequiredLiterals next) {
    return whole
        && next.whole
        && strings.size() * next.strings.size() <= MOST_STRINGS
        && longest + next.longest <= LONGEST_STRING;
  }

  private RequiredLiterals join(RequiredLiterals next) {
    List<String> joined = new ArrayList<>();
    for (String head : strings) {
      for (String tail : next.strings) {
        joined.add(head.concat(tail));
      }
    }
    return new RequiredLiterals(joined, true, lead, longest + next.longest);
  }

  private static RequiredLiterals ofChoice(List<PatternNode> branches, boolean utf8) {
    List<String> strings = new ArrayList<>();
    boolean whole = true;
    int lead = 0;
    int longest = 0;
    for (PatternNode node : branches) {
      RequiredLiterals branch = of(node, utf8);
      strings.addAll(branch.strings);
      if (branch.strings.isEmpty() || strings.size() > MOST_STRINGS) {
        return unknown(ANY);
      }
      whole &= branch.whole;
      lead = Math.max(lead, branch.lead);
      longest = Math.max(longest, branch.longest);
    }
    return new RequiredLiterals(strings, whole, lead, longest);
  }

  private static RequiredLiterals ofRepeat(PatternNode.Repeat repeat, RequiredLiterals body) {
    long bound = repeat.most() == PatternNode.UNBOUNDED ? ANY : (long) body.longest * repeat.most();
    int longest = (int) Math.min(bound, ANY);
    if (repeat.least() > 0) {
      return new RequiredLiterals(body.strings, false, body.lead, longest);
    }
    if (repeat.most() == 1 && body.whole && body.strings.size() < MOST_STRINGS) {
      List<String> strings = new ArrayList<>(body.strings);
      strings.add("");
      return new RequiredLiterals(strings, true, 0, longest);
    }
    return unknown(longest);
  }

  private static int sum(int first, int second) {
    return (int) Math.min((long) first + second, ANY);
  }
}
