package io.mrawk.parallel;

import io.mrawk.analysis.parallel.Feed;
import io.mrawk.eval.RunState;
import io.mrawk.eval.expression.Comparisons;
import io.mrawk.runtime.value.IntegerKey;
import io.mrawk.runtime.value.Value;
import io.mrawk.runtime.value.Values;
import io.mrawk.text.Str;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Tells which candidates for a minimum or maximum cannot win, without knowing the value so far.
 * That may be text, and numbers then compare with it as text, so numbers are ranked both ways.
 */
record Standings(RunState state) {
  /**
   * A candidate, or the best of a run of candidates that are all numbers or all text.
   *
   * @param number for a run, the best since its best text, by when the value is surely a number
   */
  record Standing(boolean isNumeric, Str text, double number) {
    Standing compact() {
      return new Standing(isNumeric, text.compact(), number);
    }
  }

  /** Null for a value that follows rules of its own, such as NaN. */
  @Nullable Standing of(Value candidate) {
    Object value = candidate.content();
    boolean isNumeric = Values.isNumeric(value, state.language);
    double number = isNumeric ? Values.number(value, candidate.number(), state.language) : 0;
    Str text = state.textOf(candidate);
    return text.isEmpty() || Double.isNaN(number) || value instanceof IntegerKey
        ? null
        : new Standing(isNumeric, text, number);
  }

  /** The best of a run with one more candidate, or null if that one is sure to lose. */
  @Nullable Standing after(Feed.Contest contest, Standing best, Standing candidate) {
    if (winsAsText(contest, candidate, best)) {
      return candidate;
    }
    return candidate.isNumeric && wins(contest, candidate.number, best.number)
        ? new Standing(true, best.text, candidate.number)
        : null;
  }

  /** Whether a candidate wins wherever an earlier one of its run would. */
  boolean beatsBothWays(Feed.Contest contest, Standing candidate, Value earlier) {
    Standing other = Objects.requireNonNull(of(earlier));
    return winsAsText(contest, candidate, other)
        && (!candidate.isNumeric || wins(contest, candidate.number, other.number));
  }

  private boolean winsAsText(Feed.Contest contest, Standing candidate, Standing current) {
    return wins(contest, Comparisons.order(state, candidate.text, current.text), 0);
  }

  private static boolean wins(Feed.Contest contest, double candidate, double current) {
    return contest.negated() != Comparisons.holds(contest.relation(), candidate, current);
  }
}
