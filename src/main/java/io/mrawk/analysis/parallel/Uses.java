package io.mrawk.analysis.parallel;

import java.util.BitSet;
import java.util.EnumSet;
import java.util.Set;

/** What a piece of code uses and does, itself or through the functions that it calls. */
final class Uses {
  /** What code may do besides using globals. */
  enum Act {
    READS_RECORD,
    /** It needs the record to be split. */
    READS_FIELDS,
    CHANGES_RECORD,
    NEXT,
    /** A {@code break} or {@code continue} whose loop lies outside the code. */
    LEAVES_ROUND,
    /** {@code exit} or {@code nextfile}. */
    ENDS_INPUT,
    /** It prints to what is, or may be, standard output. */
    PRINTS,
    PRINTS_PART_OF_LINE,
    ENDS_LINE,
    REDIRECTS,
    /** It runs a command, reads a file, or changes hidden state such as the random seed. */
    HAS_EFFECT,
    /** It has a test whose answer the plan takes for granted. */
    ASSUMES,
    CALLS,
    LOOPS,
    /** It matches a regex, or calls a built-in function. */
    WORKS_ON_TEXT
  }

  final Set<Act> acts = EnumSet.noneOf(Act.class);

  // Each set has the slots of globals.
  /** Those that it uses, other than as the target of a {@link Sum}. */
  final BitSet named = new BitSet();

  final BitSet summed = new BitSet();
  final BitSet written = new BitSet();

  /** The arrays whose elements it reads or writes, which adds the keys that are missing. */
  final BitSet indexed = new BitSet();

  void add(Uses other) {
    acts.addAll(other.acts);
    named.or(other.named);
    summed.or(other.summed);
    written.or(other.written);
    indexed.or(other.indexed);
  }

  boolean has(Act... any) {
    boolean has = false;
    for (Act act : any) {
      has |= acts.contains(act);
    }
    return has;
  }

  /** The globals that it changes, by a sum or otherwise. */
  BitSet changed() {
    return Slots.union(written, summed);
  }

  boolean mentions(int slot) {
    return named.get(slot) || summed.get(slot);
  }

  boolean mentions(BitSet slots) {
    return named.intersects(slots) || summed.intersects(slots);
  }

  /** Whether it changes nothing, except that it may add keys to the arrays that it indexes. */
  boolean isPure() {
    return changed().isEmpty()
        && !has(Act.CHANGES_RECORD, Act.NEXT, Act.ENDS_INPUT)
        && !has(Act.PRINTS, Act.REDIRECTS, Act.HAS_EFFECT);
  }

  /** Whether it decides if later code runs for this record, or what record that code sees. */
  boolean steersLaterCode() {
    return has(Act.NEXT, Act.LEAVES_ROUND, Act.CHANGES_RECORD);
  }
}
