package io.mrawk.analysis.parallel;

import io.mrawk.syntax.Expression;
import io.mrawk.syntax.SyntaxNode;
import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What one pass over some rules finds, given what earlier passes found of recursive functions. */
final class Findings {
  /** What a function does to the globals, with one binding of its array parameters. */
  record Summary(BitSet exposed, @Nullable BitSet assigned) {
    /** For a call that is still being followed: it may return at once. */
    static final Summary UNKNOWN = new Summary(new BitSet(), new BitSet());
  }

  /** The globals that may be read before they are written. */
  final BitSet exposed = new BitSet();

  /** The written arrays in which the script could notice a key that reading has added. */
  final BitSet watchedAndWritten = new BitSet();

  final BitSet written = new BitSet();
  final BitSet arrays = new BitSet();
  final BitSet loopedOver = new BitSet();

  /** The globals that are given whole to typeof, isarray or a function of the script's. */
  final BitSet arguments = new BitSet();

  /** The globals that a function is given to use as an array, whole or in part. */
  final BitSet passedAsArrays = new BitSet();

  /** For each global that is summed, how many pairs of brackets its first sum has. */
  final Map<Integer, Integer> depths = new HashMap<>();

  /** The rules, statements and expressions that cannot run, given what is assumed. */
  final Set<SyntaxNode> unreached = Parts.newSet();

  final Set<SyntaxNode> positionTests = Parts.newSet();

  /** For each element that is read, the globals that it may be in. */
  final IdentityHashMap<Expression, BitSet> lookups = new IdentityHashMap<>();

  final IdentityHashMap<Expression, Boolean> assumed = new IdentityHashMap<>();

  final Map<String, Summary> summaries = new HashMap<>();

  /** The last pass's, which stand for recursive calls. */
  final Map<String, Summary> earlierSummaries;

  @Nullable Obstacle obstacle;
  boolean asksVariableType;
  boolean testsNr;
  int headRecords;

  Findings(@Nullable Findings earlier) {
    earlierSummaries = earlier == null ? Map.of() : earlier.summaries;
  }

  /** Whether another pass would find the same. */
  boolean isSettled() {
    boolean settled = true;
    for (Map.Entry<String, Summary> each : summaries.entrySet()) {
      Summary earlier = earlierSummaries.getOrDefault(each.getKey(), Summary.UNKNOWN);
      settled &= Slots.without(each.getValue().exposed(), earlier.exposed()).isEmpty();
    }
    return settled;
  }

  /** The globals whose values pass from one record to the next. */
  BitSet carried() {
    return Slots.common(exposed, written);
  }

  /** Whether a record can tell that an earlier one, by reading the global, has given it a type. */
  boolean noticesTypeOf(int slot) {
    return asksVariableType && arguments.get(slot) && !written.get(slot);
  }

  /** Keeps the first obstacle. */
  void refuse(@Nullable Obstacle found) {
    obstacle = obstacle == null ? found : obstacle;
  }

  void refuse(SyntaxNode place, String reason, String help) {
    refuse(new Obstacle(place.span(), reason, help));
  }
}
