package io.mrawk.eval.parallel;

import io.mrawk.analysis.parallel.Feed;
import io.mrawk.eval.RunState;
import io.mrawk.eval.node.Expr;
import io.mrawk.eval.node.Flow;
import io.mrawk.eval.node.Key;
import io.mrawk.eval.node.Node;
import io.mrawk.eval.node.Stmt;
import io.mrawk.runtime.Fault;
import io.mrawk.runtime.value.Value;
import io.mrawk.runtime.value.Values;
import io.mrawk.syntax.Span;
import org.jspecify.annotations.Nullable;

/**
 * The statements that note in the run's {@link UpdateLog} what they would have done to a result.
 */
public final class FeedNodes {
  private FeedNodes() {}

  /** Where a result's value lies. */
  public interface ResultPlace extends Node {
    ResultTable table(RunState state);

    int id(RunState state, ResultTable table);
  }

  /** A variable, or with a key, an element of one. The variable holds the result's table. */
  public record InVariable(Expr variable, @Nullable Key key) implements ResultPlace {
    @Override
    public ResultTable table(RunState state) {
      return (ResultTable) variable.argument(state);
    }

    @Override
    public int id(RunState state, ResultTable table) {
      return key == null ? 0 : table.idAt(key.cell(state, table.ids, true));
    }
  }

  /** An element of an array within an array. */
  public record InSubarray(ResultPlace subarray, Key key) implements ResultPlace {
    @Override
    public ResultTable table(RunState state) {
      ResultTable outer = subarray.table(state);
      return outer.child(subarray.id(state, outer));
    }

    @Override
    public int id(RunState state, ResultTable table) {
      return table.idAt(key.cell(state, table.ids, true));
    }
  }

  /** A term of a sum. */
  public record Add(ResultPlace place, Expr amount, boolean negative, Span span) implements Stmt {
    @Override
    public Flow execute(RunState state) {
      try {
        double number = amount.number(state);
        ResultTable table = place.table(state);
        // Taking a NaN away leaves its sign as it is.
        state.updates.add(
            table, place.id(state, table), negative && !Double.isNaN(number) ? -number : number);
        return Flow.NORMAL;
      } catch (RuntimeException e) {
        throw Fault.locate(e, span);
      }
    }
  }

  /** Any other feed. */
  public record Note(ResultPlace place, Maker maker, Span span) implements Stmt {
    @Override
    public Flow execute(RunState state) {
      try {
        Update update = maker.make(state);
        ResultTable table = place.table(state);
        state.updates.add(table, place.id(state, table), update);
        return Flow.NORMAL;
      } catch (RuntimeException e) {
        throw Fault.locate(e, span);
      }
    }
  }

  /** Works out a feed's operands. */
  public interface Maker extends Node {
    Update make(RunState state);
  }

  /** Makes an {@link Update.Touch}. */
  public record Touching() implements Maker {
    @Override
    public Update make(RunState state) {
      return Update.TOUCH;
    }
  }

  /** Makes an {@link Update.Store}. */
  public record Storing(Expr value) implements Maker {
    @Override
    public Update make(RunState state) {
      return new Update.Store(state.box(value.value(state)));
    }
  }

  /** Makes an {@link Update.Append}. */
  public record Appending(Expr rest, Feed.Unset unset, @Nullable Expr first, boolean firstAppends)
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
  public record Contending(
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
  public interface Companions extends Node {
    Update.Companion make(RunState state);
  }

  /** One of them, and the rest. */
  public record Companion(ResultPlace place, Expr value, @Nullable Companions rest)
      implements Companions {
    @Override
    public Update.Companion make(RunState state) {
      Value stored = state.box(value.value(state));
      ResultTable table = place.table(state);
      return new Update.Companion(
          table, place.id(state, table), stored, rest == null ? null : rest.make(state));
    }
  }
}
