package io.mrawk.regex;

import java.util.List;

/** A part of a parsed pattern. */
sealed interface Node {
  /** The upper count of a repetition that has none. */
  int UNBOUNDED = -1;

  /** One character from a set. Equal literal characters in a pattern share their set. */
  record Chars(CharSet set) implements Node {}

  record Check(Assertion assertion) implements Node {}

  record Sequence(List<Node> parts) implements Node {}

  /** Alternatives, in the order of preference for groups. */
  record Choice(List<Node> branches) implements Node {}

  record Repeat(Node body, int least, int most) implements Node {}

  record Group(Node body, int number) implements Node {}

  /** Whether every match passes one of these assertions; those of the text's edges pin it there. */
  static boolean requires(Node node, Assertion... edges) {
    if (node instanceof Sequence sequence) {
      for (Node part : sequence.parts()) {
        if (requires(part, edges)) {
          return true;
        }
      }
      return false;
    }
    if (node instanceof Choice choice) {
      for (Node branch : choice.branches()) {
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
