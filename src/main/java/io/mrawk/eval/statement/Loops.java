package io.mrawk.eval.statement;

import io.mrawk.eval.Flow;
import io.mrawk.eval.RunState;
import io.mrawk.eval.Stmt;
import io.mrawk.eval.TieredCode;
import io.mrawk.eval.builtin.Sorting;
import io.mrawk.eval.expression.Place;
import io.mrawk.eval.node.Condition;
import io.mrawk.eval.node.Expr;
import io.mrawk.runtime.Fault;
import io.mrawk.runtime.value.AwkArray;
import io.mrawk.runtime.value.Keys;
import io.mrawk.runtime.value.Tag;
import io.mrawk.syntax.Span;
import io.mrawk.text.Language;
import io.mrawk.text.Str;
import org.jspecify.annotations.Nullable;

/**
 * Loops, the one over records included. A loop repeats a <em>round</em>, and all that it changes is
 * in the run's state, so it can change to a specialised round between any two.
 */
public final class Loops {
  private Loops() {}

  /** Runs a tier's rounds until one does not ask for another. */
  public record Loop(TieredCode rounds, Span span) implements Stmt {
    @Override
    public Flow execute(RunState state) {
      try {
        Flow flow;
        do {
          state.control.poll();
          Stmt fast = rounds.fast;
          flow = fast == null ? rounds.warmUp(state) : fast.execute(state);
        } while (flow == Flow.AGAIN);
        return flow;
      } catch (RuntimeException e) {
        throw Fault.locate(e, span);
      }
    }
  }

  /** One round of {@code while}, {@code for} or, with its test {@code after}, {@code do}. */
  public record Round(@Nullable Expr before, Stmt body, @Nullable Stmt step, @Nullable Expr after)
      implements Stmt {
    @Override
    public Flow execute(RunState state) {
      if (before != null && !before.test(state)) {
        return Flow.NORMAL;
      }
      Flow flow = body.execute(state);
      if (flow != Flow.NORMAL && flow != Flow.CONTINUE) {
        return flow == Flow.BREAK ? Flow.NORMAL : flow;
      }
      if (step != null) {
        step.execute(state);
      }
      return after == null || after.test(state) ? Flow.AGAIN : Flow.NORMAL;
    }
  }

  /** Runs the rules on one record. */
  public record RecordRound(Stmt rules) implements Stmt {
    @Override
    public Flow execute(RunState state) {
      if (!state.input.nextRecord()) {
        return Flow.NORMAL;
      }
      Flow flow = rules.execute(state);
      return flow == Flow.NORMAL || flow == Flow.NEXT ? Flow.AGAIN : flow;
    }
  }

  /** Runs a loop whose test is a {@link NextKey}. */
  public record OverKeys(Place container, Stmt loop, int site, Span span) implements Stmt {
    @Override
    public Flow execute(RunState state) {
      Keys outer = state.keys;
      try {
        AwkArray array = container.array(state);
        String order = state.specials.loopOrder();
        state.keys =
            state.memory.hold(
                site, order == null ? array.keys() : Sorting.keys(state, array, order));
        return loop.execute(state);
      } catch (RuntimeException e) {
        throw Fault.locate(e, span);
      } finally {
        state.keys = outer;
        state.memory.hold(site, Tag.UNSET);
      }
    }
  }

  /** In mawk a key is always plain text. */
  public record NextKey(Place variable, Language language) implements Condition {
    @Override
    public boolean test(RunState state) {
      if (!state.keys.hasNext()) {
        return false;
      }
      Str key = state.keys.next();
      variable.store(state, language == Language.MAWK ? key.plain() : key, 0);
      return true;
    }
  }
}
