package io.mrawk.parallel;

import io.mrawk.analysis.parallel.Feed;
import io.mrawk.eval.Flow;
import io.mrawk.eval.Node;
import io.mrawk.eval.RunState;
import io.mrawk.eval.Stmt;
import io.mrawk.eval.expression.Constants;
import io.mrawk.eval.expression.Key;
import io.mrawk.eval.expression.Variable;
import io.mrawk.eval.node.Expr;
import io.mrawk.eval.node.NumericExpr;
import io.mrawk.runtime.Fault;
import io.mrawk.runtime.value.Value;
import io.mrawk.runtime.value.Values;
import io.mrawk.syntax.Span;
import org.jspecify.annotations.Nullable;

/**
 * The statements that note in the run's {@link UpdateLog} what they would have done to a result.
 */
final class FeedNodes {
  private FeedNodes() {}

  /** What the variable of a result holds in a part, so that it can be passed to a function. */
  record Slot(int number) {}

  /** Where a result's value lies. */
  interface ResultPlace extends Node {
    /** Adds the key to the log, and returns the result's slot. */
    int note(RunState state);
  }

  /** The result in a slot, or with a key, an element of it. */
  record InVariable(Expr result, @Nullable Key key) implements ResultPlace {
    @Override
    public int note(RunState state) {
      int slot = (int) result.number(state);
      if (key == null) {
        ((PartState) state).updates.keys.addIndex(slot);
      } else {
        key.addTo(state, ((PartState) state).updates.keys);
      }
      return slot;
    }
  }

  /** An element of an array within an array. */
  record InSubarray(ResultPlace subarray, Key key) implements ResultPlace {
    @Override
    public int note(RunState state) {
      int slot = subarray.note(state);
      ((PartState) state).updates.add(slot, Update.Visit.ENTER);
      key.addTo(state, ((PartState) state).updates.keys);
      return slot;
    }
  }

  /** An expression for the slot of the result that a variable is, or has been passed. */
  static Expr slotOf(Expr variable) {
    return variable instanceof Variable named && !named.local()
        ? new Constants.Numeric(named.slot(), null)
        : new SlotInParameter(variable);
  }

  record SlotInParameter(Expr parameter) implements NumericExpr {
    @Override
    public double number(RunState state) {
      return ((Slot) parameter.argument(state)).number();
    }
  }

  /** A term of a sum. */
  record Add(ResultPlace place, Expr amount, boolean negative, Span span) implements Stmt {
    @Override
    public Flow execute(RunState state) {
      try {
        double number = amount.number(state);
        // Taking a NaN away leaves its sign as it is.
        ((PartState) state)
            .updates.add(place.note(state), negative && !Double.isNaN(number) ? -number : number);
        return Flow.NORMAL;
      } catch (RuntimeException e) {
        throw Fault.locate(e, span);
      }
    }
  }

  /** Any other feed. */
  record Note(ResultPlace place, Maker maker, Span span) implements Stmt {
    @Override
    public Flow execute(RunState state) {
      try {
        Update update = maker.make(state);
        ((PartState) state).updates.add(place.note(state), update);
        return Flow.NORMAL;
      } catch (RuntimeException e) {
        throw Fault.locate(e, span);
      }
    }
  }

  /** Works out a feed's operands. */
  interface Maker extends Node {
    Update make(RunState state);
  }

  /** Makes an {@link Update.Visit}. */
  record Touching() implements Maker {
    @Override
    public Update make(RunState state) {
      return Update.Visit.TOUCH;
    }
  }

  /** Makes an {@link Update.Store}. */
  record Storing(Expr value) implements Maker {
    @Override
    public Update make(RunState state) {
      return new Update.Store(state.box(value.value(state)));
    }
  }

  /** Makes an {@link Update.Append}. */
  record Appending(Expr rest, Feed.Unset unset, @Nullable Expr first, boolean firstAppends)
      implements Maker {
    @Override
    public Update make(RunState state) {
      return new Update.Append(
          rest.text(state),
          unset,
          first == null ? Value.UNSET : state.box(first.value(state)),
          firstAppends);
    }
  }

  /** Makes an {@link Update.Contend}. */
  record Contending(
      Feed.Contest contest, Expr candidate, @Nullable Expr forcing, @Nullable Companions companions)
      implements Maker {
    @Override
    public Update make(RunState state) {
      boolean forced = forcing != null && forcing.test(state);
      Value value = state.box(candidate.value(state));
      // The text is parsed here, where each thread does its share.
      Values.isNumeric(value.content(), state.language);
      return new Update.Contend(
          contest, value, forced, companions == null ? null : companions.make(state));
    }
  }

  /** The assignments that go with a new minimum or maximum. */
  interface Companions extends Node {
    Update.Companion make(RunState state);
  }

  /** One of them, and the rest. */
  record Companion(Expr result, Expr value, Span span, @Nullable Companions rest)
      implements Companions {
    @Override
    public Update.Companion make(RunState state) {
      int slot = (int) result.number(state);
      Update.Companion others = rest == null ? null : rest.make(state);
      int mark = state.scratch.length();
      try {
        return new Update.Companion(slot, state.box(value.value(state)), false, others);
      } catch (Fault fault) {
        state.scratch.setLength(mark);
        return new Update.Companion(
            slot, ((PartState) state).updates.postpone(fault.at(span)), true, others);
      }
    }
  }
}
