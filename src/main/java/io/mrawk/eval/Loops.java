package io.mrawk.eval;

import io.mrawk.runtime.Fault;
import io.mrawk.runtime.Keys;
import io.mrawk.syntax.Span;
import io.mrawk.text.Language;
import io.mrawk.text.Str;
import org.jspecify.annotations.Nullable;

/**
 * Loops, the one over records included. A loop repeats a <em>round</em>, and all its state is in
 * the frame, so it can change to a specialised round between any two.
 */
final class Loops {
  private Loops() {}

  /** Runs a tier's rounds until one does not ask for another. */
  record Loop(Tier rounds, Span span) implements Stmt {
    @Override
    public Flow execute(Frame frame) {
      try {
        Flow flow;
        do {
          frame.control.poll();
          Stmt fast = rounds.fast;
          flow = fast == null ? rounds.warmUp(frame) : fast.execute(frame);
        } while (flow == Flow.AGAIN);
        return flow;
      } catch (RuntimeException e) {
        throw Fault.locate(e, span);
      }
    }
  }

  /** One round of {@code while}, {@code for} or, with its test {@code after}, {@code do}. */
  record Round(@Nullable Expr before, Stmt body, @Nullable Stmt step, @Nullable Expr after)
      implements Stmt {
    @Override
    public Flow execute(Frame frame) {
      if (before != null && !before.test(frame)) {
        return Flow.NORMAL;
      }
      Flow flow = body.execute(frame);
      if (flow != Flow.NORMAL && flow != Flow.CONTINUE) {
        return flow == Flow.BREAK ? Flow.NORMAL : flow;
      }
      if (step != null) {
        step.execute(frame);
      }
      return after == null || after.test(frame) ? Flow.AGAIN : Flow.NORMAL;
    }
  }

  /** Runs the rules on one record. */
  record RecordRound(Stmt rules) implements Stmt {
    @Override
    public Flow execute(Frame frame) {
      if (!frame.input.nextRecord()) {
        return Flow.NORMAL;
      }
      Flow flow = rules.execute(frame);
      return flow == Flow.NORMAL || flow == Flow.NEXT ? Flow.AGAIN : flow;
    }
  }

  /** Runs a loop whose test is a {@link NextKey}. */
  record OverKeys(Place container, Stmt loop, Span span) implements Stmt {
    @Override
    public Flow execute(Frame frame) {
      Keys outer = frame.keys;
      try {
        frame.keys = frame.specials.keysInOrder(container.array(frame));
        return loop.execute(frame);
      } catch (RuntimeException e) {
        throw Fault.locate(e, span);
      } finally {
        frame.keys = outer;
      }
    }
  }

  /** In mawk a key is always plain text. */
  record NextKey(Place variable, Language language) implements Condition {
    @Override
    public boolean test(Frame frame) {
      if (!frame.keys.hasNext()) {
        return false;
      }
      Str key = frame.keys.next();
      variable.store(frame, language == Language.MAWK ? key.plain() : key, 0);
      return true;
    }
  }
}
