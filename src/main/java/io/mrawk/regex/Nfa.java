package io.mrawk.regex;

import io.mrawk.text.MemoryLimit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A pattern as a graph of instructions, built from its end towards its start. */
final class Nfa {
  /** What the automaton is for. */
  enum Use {
    FORWARD,
    BACKWARD,
    /** Forward, recording groups and keeping the order of alternatives. */
    GROUPS
  }

  /** The one instruction of this kind is number 0. */
  static final int MATCH = 0;

  /** Takes a character of the set that the operand numbers. */
  static final int TAKE = 1;

  /** Goes on to the next instruction by preference, and also to the operand. */
  static final int SPLIT = 2;

  /** Goes on if the assertion that the operand numbers holds. */
  static final int CHECK = 3;

  /** Records the position in the slot that the operand numbers. */
  static final int SAVE = 4;

  /** Goes on if the position has moved since the operand's slot recorded it. */
  static final int MOVED = 5;

  private static final int FIELDS = 3;

  /** Bounds the recursion that merging alternatives adds. */
  private static final int LONGEST_SHARED_PREFIX = 32;

  private static final List<Assertion> ASSERTIONS = List.of(Assertion.values());

  final int start;
  final List<CharSet> sets = new ArrayList<>();
  private final Use use;

  private int[] instructions = new int[16 * FIELDS];
  private int size = 1;
  private int sharedPrefix;
  private boolean looksAtWords;

  Nfa(PatternNode root, Use use) {
    this.use = use;
    start = emit(root, MATCH);
  }

  int size() {
    return size;
  }

  boolean looksAtWords() {
    return looksAtWords;
  }

  int kind(int instruction) {
    return instructions[instruction * FIELDS];
  }

  int next(int instruction) {
    return instructions[instruction * FIELDS + 1];
  }

  int operand(int instruction) {
    return instructions[instruction * FIELDS + 2];
  }

  CharSet set(int instruction) {
    return sets.get(operand(instruction));
  }

  /** Whether a check passes between two neighbours, given in the order of scanning. */
  boolean passes(int instruction, int behind, int ahead) {
    Assertion assertion = ASSERTIONS.get(operand(instruction));
    int left = use == Use.BACKWARD ? ahead : behind;
    int right = use == Use.BACKWARD ? behind : ahead;
    return assertion.holds(left, right);
  }

  /** Adds the instructions for a node that is followed by {@code next}, and returns the first. */
  private int emit(PatternNode node, int next) {
    if (node instanceof PatternNode.Chars chars) {
      return take(chars.set(), next);
    }
    if (node instanceof PatternNode.Check check) {
      looksAtWords |= check.assertion().looksAtWords();
      return add(CHECK, next, ASSERTIONS.indexOf(check.assertion()));
    }
    if (node instanceof PatternNode.Sequence sequence) {
      return sequence(sequence.parts(), next);
    }
    if (node instanceof PatternNode.Choice choice) {
      return choice(choice.branches(), next);
    }
    if (node instanceof PatternNode.Repeat repeat) {
      return repeat(repeat, next);
    }
    PatternNode.Group group = (PatternNode.Group) node;
    if (use != Use.GROUPS) {
      return emit(group.body(), next);
    }
    int close = add(SAVE, next, 2 * group.number() + 1);
    return add(SAVE, emit(group.body(), close), 2 * group.number());
  }

  private int take(CharSet set, int next) {
    sets.add(set);
    return add(TAKE, next, sets.size() - 1);
  }

  private int sequence(List<PatternNode> parts, int next) {
    int entry = next;
    for (int i = 0; i < parts.size(); i++) {
      entry = emit(parts.get(use == Use.BACKWARD ? i : parts.size() - 1 - i), entry);
    }
    return entry;
  }

  /** Merges branches that start alike, so a list of words becomes a trie and states stay small. */
  private int choice(List<PatternNode> branches, int next) {
    boolean merge = use != Use.GROUPS && sharedPrefix < LONGEST_SHARED_PREFIX;
    Map<CharSet, List<PatternNode>> tails = new LinkedHashMap<>();
    int entry = -1;
    for (int i = branches.size() - 1; i >= 0; i--) {
      if (!(merge && branches.size() > 1 && fileByHead(branches.get(i), tails))) {
        entry = either(emit(branches.get(i), next), entry);
      }
    }
    sharedPrefix++;
    for (Map.Entry<CharSet, List<PatternNode>> head : tails.entrySet()) {
      entry = either(take(head.getKey(), choice(head.getValue(), next)), entry);
    }
    sharedPrefix--;
    return entry;
  }

  /** If a branch starts with a character, files the rest of it under that. */
  private boolean fileByHead(PatternNode branch, Map<CharSet, List<PatternNode>> tails) {
    PatternNode inner = branch instanceof PatternNode.Group group ? group.body() : branch;
    if (!(inner instanceof PatternNode.Sequence sequence) || sequence.parts().isEmpty()) {
      return false;
    }
    List<PatternNode> parts = sequence.parts();
    int last = parts.size() - 1;
    if (!(parts.get(use == Use.BACKWARD ? last : 0) instanceof PatternNode.Chars head)) {
      return false;
    }
    List<PatternNode> filed = tails.get(head.set());
    if (filed == null) {
      filed = new ArrayList<>();
      tails.put(head.set(), filed);
    }
    int first = use == Use.BACKWARD ? 0 : 1;
    filed.add(new PatternNode.Sequence(parts.subList(first, first + last)));
    return true;
  }

  private int either(int preferred, int other) {
    return other < 0 ? preferred : add(SPLIT, preferred, other);
  }

  private int repeat(PatternNode.Repeat repeat, int next) {
    int entry = next;
    int required = repeat.least();
    if (repeat.most() == PatternNode.UNBOUNDED) {
      int loop = add(SPLIT, MATCH, next);
      entry = emit(repeat.body(), loop);
      instructions[loop * FIELDS + 1] = entry;
      if (required-- == 0) {
        entry = add(SPLIT, entry, next);
      }
    }
    for (int copy = repeat.most(); copy > repeat.least(); copy--) {
      if (use == Use.GROUPS && copy > 1 && repeat.body() instanceof PatternNode.Group group) {
        // POSIX: a needless round that matches nothing must not wipe out the one before.
        entry = add(MOVED, entry, 2 * group.number());
      }
      entry = add(SPLIT, emit(repeat.body(), entry), next);
    }
    for (int i = 0; i < required; i++) {
      entry = emit(repeat.body(), entry);
    }
    return entry;
  }

  private int add(int kind, int next, int operand) {
    int at = size * FIELDS;
    if (at == instructions.length) {
      // The tables that a matcher keeps for each instruction take as much again.
      MemoryLimit.claim(4L * Integer.BYTES * at);
      instructions = Arrays.copyOf(instructions, 2 * at);
    }
    instructions[at] = kind;
    instructions[at + 1] = next;
    instructions[at + 2] = operand;
    return size++;
  }
}
