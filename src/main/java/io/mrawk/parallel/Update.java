package io.mrawk.parallel;

import io.mrawk.analysis.parallel.Feed;
import io.mrawk.eval.RunState;
import io.mrawk.eval.expression.Comparisons;
import io.mrawk.runtime.Fault;
import io.mrawk.runtime.value.AwkArray;
import io.mrawk.runtime.value.Tag;
import io.mrawk.runtime.value.Value;
import io.mrawk.text.Str;
import org.jspecify.annotations.Nullable;

/** What one record does to one value of a result, other than adding a number to it. */
public sealed interface Update {

  /** Does it, to an element that has just been added if {@code wasAbsent}. */
  void apply(Results results, AwkArray array, int cell, boolean wasAbsent);

  /** How much text it holds beyond what a record does. */
  default int textLength() {
    return 0;
  }

  private static int lengthOf(Value value) {
    return value.content() instanceof Str text ? text.length() : 0;
  }

  /** The updates that only make their key. */
  enum Visit implements Update {
    TOUCH,
    /** The key leads to an array, in which the next entry lies. */
    ENTER;

    @Override
    public void apply(Results results, AwkArray array, int cell, boolean wasAbsent) {}
  }

  /** Replaces the value. */
  record Store(Value value) implements Update {
    @Override
    public int textLength() {
      return lengthOf(value);
    }

    @Override
    public void apply(Results results, AwkArray array, int cell, boolean wasAbsent) {
      array.set(cell, value);
    }
  }

  /** See {@link Feed.Append}. */
  record Append(Str rest, Feed.Unset unset, Value first, boolean firstAppends) implements Update {
    @Override
    public int textLength() {
      return rest.length() + lengthOf(first);
    }

    @Override
    public void apply(Results results, AwkArray array, int cell, boolean wasAbsent) {
      RunState state = results.state;
      Value current = array.get(cell);
      boolean isFirst = results.isUnset(unset, current, wasAbsent);
      if (isFirst && !firstAppends) {
        array.set(cell, first);
      } else {
        array.set(
            cell,
            Value.of(
                Results.join(state, state.textOf(current), isFirst ? state.textOf(first) : rest)));
      }
    }
  }

  /** See {@link Feed.Extreme}. */
  record Contend(
      Feed.Contest contest, Value candidate, boolean forced, @Nullable Companion companions)
      implements Update {
    @Override
    public int textLength() {
      int length = lengthOf(candidate);
      for (Companion each = companions; each != null; each = each.next) {
        length += lengthOf(each.value);
      }
      return length;
    }

    @Override
    public void apply(Results results, AwkArray array, int cell, boolean wasAbsent) {
      Value current = array.valueAt(cell) == Tag.UNTYPED ? Value.UNSET : array.get(cell);
      if (forced
          || results.isUnset(contest.unset(), current, wasAbsent)
          || contest.negated()
              != Comparisons.holds(
                  results.state,
                  contest.relation(),
                  candidate.content(),
                  candidate.number(),
                  current.content(),
                  current.number())) {
        array.set(cell, candidate);
        for (Companion each = companions; each != null; each = each.next) {
          if (each.hasFailed) {
            throw new Fault(results.state.textOf(each.value).toString());
          }
          results.storeAtSameKey(each.slot, each.value);
        }
      } else if ((contest.alwaysAssigns() || results.holdsScalars(array))
          && current.content() == Tag.UNSET) {
        array.set(cell, current);
      }
    }
  }

  /**
   * A value that another result gets under the same key if a candidate wins, and any further ones.
   *
   * @param hasFailed whether a task could not work the value out, which is then the message. One
   *     thread would have met that failure only if the candidate wins.
   */
  record Companion(int slot, Value value, boolean hasFailed, @Nullable Companion next) {}
}
