package io.mrawk.analysis.parallel;

import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Span;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What one pass over the main rules finds, given what earlier passes found to be results. */
final class Findings {
  /** What a function does to the globals, with one binding of its array parameters. */
  record Summary(Map<Integer, Span> exposed, @Nullable BitSet assigned, boolean hasEffects) {
    /** For a call that is still being followed: it may return at once. */
    static final Summary UNKNOWN = new Summary(Map.of(), new BitSet(), false);
  }

  /** The slots that carry a value between records, and so may only be fed. */
  final BitSet results = new BitSet();

  /** Those that this pass shows must be results too. */
  final BitSet moreResults = new BitSet();

  final BitSet written = new BitSet();
  final BitSet arrays = new BitSet();
  final BitSet loopedOver = new BitSet();

  /** The globals that are given whole to typeof, isarray or a function of the script's. */
  final BitSet arguments = new BitSet();

  /** For each result, how many pairs of brackets its feeds have. */
  final Map<Integer, Integer> depths = new HashMap<>();

  /** By statement or rule, its feed, or null if it has run as it is. */
  final IdentityHashMap<Object, @Nullable Feed> feeds = new IdentityHashMap<>();

  /** For each element that is read, the globals that it may be in. */
  final IdentityHashMap<Expression, BitSet> lookups = new IdentityHashMap<>();

  final IdentityHashMap<Expression, Boolean> assumed = new IdentityHashMap<>();

  /** Where the script takes the first file to be the first operand. */
  final List<Span> firstOperandUses = new ArrayList<>();

  final Map<String, Summary> summaries = new HashMap<>();

  /** The last pass's, which stand for recursive calls. */
  final Map<String, Summary> earlierSummaries;

  @Nullable Obstacle obstacle;
  @Nullable Obstacle jobObstacle;
  boolean asksVariableType;
  boolean countsRecords;
  boolean testsPosition;
  boolean testsNr;
  boolean keepsEachRecord;
  int headRecords;

  Findings(@Nullable Findings earlier) {
    earlierSummaries = earlier == null ? Map.of() : earlier.summaries;
    if (earlier != null) {
      results.or(earlier.results);
      results.or(earlier.moreResults);
    }
  }

  /** Whether another pass would find the same. */
  boolean isSettled() {
    BitSet added = (BitSet) moreResults.clone();
    added.andNot(results);
    boolean settled = added.isEmpty();
    for (Map.Entry<String, Summary> each : summaries.entrySet()) {
      Summary earlier = earlierSummaries.getOrDefault(each.getKey(), Summary.UNKNOWN);
      settled &=
          earlier.exposed().keySet().containsAll(each.getValue().exposed().keySet())
              && (earlier.hasEffects() || !each.getValue().hasEffects());
    }
    return settled;
  }

  void refuse(Obstacle found) {
    obstacle = obstacle == null ? found : obstacle;
  }

  void refuseJob(Obstacle found) {
    jobObstacle = jobObstacle == null ? found : jobObstacle;
  }
}
