package io.mrawk.regex;

import io.mrawk.text.Str;
import java.util.BitSet;

/** The definition of leftmost-longest: from each start, work out every place a match can end. */
final class BruteForce {
  private final PatternNode root;
  private final boolean utf8;
  private final Str subject;
  private final boolean startsText;

  BruteForce(Str pattern, int flags, Str subject, boolean startsText) {
    this.root = new PatternParser(pattern, flags).parse();
    this.utf8 = (flags & Regex.UTF8) != 0;
    this.subject = subject;
    this.startsText = startsText;
  }

  /** The match as "start-end", or "none". */
  String find(int searchFrom) {
    for (int start = searchFrom; start <= subject.end; start = after(start)) {
      BitSet starts = new BitSet();
      starts.set(start);
      BitSet ends = ends(root, starts);
      if (!ends.isEmpty()) {
        return start + "-" + (ends.length() - 1);
      }
    }
    return "none";
  }

  /** The position one character on. */
  int after(int at) {
    return at + (at < subject.end ? Codes.width(code(at), utf8) : 1);
  }

  private BitSet ends(PatternNode node, BitSet starts) {
    BitSet ends = new BitSet();
    if (node instanceof PatternNode.Chars chars) {
      starts.stream()
          .filter(at -> chars.set().contains(code(at)))
          .map(this::after)
          .forEach(ends::set);
    } else if (node instanceof PatternNode.Check check) {
      starts.stream().filter(at -> holds(check.assertion(), at)).forEach(ends::set);
    } else if (node instanceof PatternNode.Choice choice) {
      choice.branches().forEach(branch -> ends.or(ends(branch, starts)));
    } else if (node instanceof PatternNode.Group group) {
      return ends(group.body(), starts);
    } else if (node instanceof PatternNode.Repeat repeat) {
      return repeatEnds(repeat, starts);
    } else {
      BitSet reached = starts;
      for (PatternNode part : ((PatternNode.Sequence) node).parts()) {
        reached = ends(part, reached);
      }
      return reached;
    }
    return ends;
  }

  private BitSet repeatEnds(PatternNode.Repeat repeat, BitSet starts) {
    BitSet reached = (BitSet) starts.clone();
    for (int i = 0; i < repeat.least(); i++) {
      reached = ends(repeat.body(), reached);
    }
    for (int i = repeat.least(), known = -1;
        i != repeat.most() && known != reached.cardinality();
        i++) {
      known = reached.cardinality();
      reached.or(ends(repeat.body(), reached));
    }
    return reached;
  }

  private boolean holds(Assertion assertion, int at) {
    int before = startsText ? Assertion.EDGE : Assertion.OTHER;
    if (at > subject.start) {
      before = Assertion.neighbour(Codes.before(subject.bytes, subject.start, at, utf8), utf8);
    }
    return assertion.holds(before, Assertion.neighbour(code(at), utf8));
  }

  private int code(int at) {
    return at < subject.end ? Codes.at(subject.bytes, at, subject.end, utf8) : Codes.NONE;
  }
}
