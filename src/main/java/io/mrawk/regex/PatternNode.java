package io.mrawk.regex;

import java.util.List;

/** A part of a parsed pattern. */
sealed interface PatternNode {
  /** The upper count of a repetition that has none. */
  int UNBOUNDED = -1;

  /** One character from a set. Equal literal characters in a pattern share their set. */
  record Chars(CharSet set) implements PatternNode {}

  record Check(Assertion assertion) implements PatternNode {}

  record Sequence(List<PatternNode> parts) implements PatternNode {}

  /** Alternatives, in the order of preference for groups. */
  record Choice(List<PatternNode> branches) implements PatternNode {}

  record Repeat(PatternNode body, int least, int most) implements PatternNode {}

  record Group(PatternNode body, int number) implements PatternNode {}

  /** Whether every match passes one of these assertions; those of the text's edges pin it there. */
  static boolean requires(PatternNode node, Assertion... edges) {
    if (node instanceof Sequence sequence) {
      for (PatternNode part : sequence.parts()) {
        if (requires(part, edges)) {
          return true;
        }
      }
      return false;
    }
    if (node instanceof Choice choice) {
      for (PatternNode branch : choice.branches()) {
        if (!requires(branch, edges)) {
          return false;
        }
      }
      return true;
    }
    if (node instanceof Group group) {
      return requires(group.body(), edges);
    }
    return node instanceof Check check && List.of(edges).contains(check.assertion());
  }
}
