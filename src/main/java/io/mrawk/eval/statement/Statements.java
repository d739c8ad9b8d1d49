package io.mrawk.eval.statement;

import io.mrawk.eval.Flow;
import io.mrawk.eval.RunState;
import io.mrawk.eval.Stmt;
import io.mrawk.eval.expression.Comparisons;
import io.mrawk.eval.expression.Key;
import io.mrawk.eval.expression.Place;
import io.mrawk.eval.node.Expr;
import io.mrawk.eval.node.NodeSequences;
import io.mrawk.runtime.Fault;
import io.mrawk.runtime.value.AwkArray;
import io.mrawk.runtime.value.RegexStr;
import io.mrawk.runtime.value.Tag;
import io.mrawk.runtime.value.Value;
import io.mrawk.syntax.Relation;
import io.mrawk.syntax.Rule;
import io.mrawk.syntax.Span;
import io.mrawk.text.Str;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The statements that neither loop nor print. Each gives its place to a failure within it. */
public final class Statements {
  private Statements() {}

  public static Stmt sequence(List<Stmt> statements) {
    if (statements.size() < 2) {
      return statements.isEmpty() ? new Jump(Flow.NORMAL) : statements.get(0);
    }
    List<Stmt> below = new ArrayList<>();
    for (List<Stmt> group : NodeSequences.divide(statements)) {
      below.add(sequence(group));
    }
    return new Sequence(
        below.get(0),
        below.get(1),
        NodeSequences.optional(below, 2),
        NodeSequences.optional(below, 3));
  }

  record Sequence(Stmt first, Stmt second, @Nullable Stmt third, @Nullable Stmt fourth)
      implements Stmt {
    @Override
    public Flow execute(RunState state) {
      Flow flow = first.execute(state);
      if (flow == Flow.NORMAL) {
        flow = second.execute(state);
      }
      if (third != null && flow == Flow.NORMAL) {
        flow = third.execute(state);
      }
      return fourth != null && flow == Flow.NORMAL ? fourth.execute(state) : flow;
    }
  }

  /** An expression that runs for its effect. */
  public record Evaluate(Expr expression, boolean numeric, Span span) implements Stmt {
    @Override
    public Flow execute(RunState state) {
      try {
        if (numeric) {
          expression.number(state);
        } else {
          expression.value(state);
        }
        return Flow.NORMAL;
      } catch (RuntimeException e) {
        throw Fault.locate(e, span);
      }
    }
  }

  /** {@code if}, or a rule with a pattern. */
  public record If(Expr condition, Stmt then, @Nullable Stmt otherwise, Span span) implements Stmt {
    @Override
    public Flow execute(RunState state) {
      try {
        if (condition.test(state)) {
          return then.execute(state);
        }
        return otherwise == null ? Flow.NORMAL : otherwise.execute(state);
      } catch (RuntimeException e) {
        throw Fault.locate(e, span);
      }
    }
  }

  /** The default case's label is ignored. Without one, {@code defaultCase} is past the last. */
  public record Switch(
      Expr subject, List<Expr> labels, List<Stmt> bodies, int defaultCase, Span span)
      implements Stmt {
    @Override
    public Flow execute(RunState state) {
      try {
        Flow flow = Flow.NORMAL;
        for (int i = select(state); i < bodies.size() && flow == Flow.NORMAL; i++) {
          flow = bodies.get(i).execute(state);
        }
        return flow == Flow.BREAK ? Flow.NORMAL : flow;
      } catch (RuntimeException e) {
        throw Fault.locate(e, span);
      }
    }

    int select(RunState state) {
      Object value = subject.value(state);
      double number = state.number;
      for (int i = 0; i < labels.size(); i++) {
        if (i != defaultCase && selects(state, labels.get(i).value(state), value, number)) {
          return i;
        }
      }
      return defaultCase;
    }
  }

  static boolean selects(RunState state, Object label, Object value, double number) {
    if (label instanceof RegexStr regex) {
      Str text = state.textOf(value, number);
      return state.nodes.regexes.matcher(regex).test(text.bytes, text.start, text.end);
    }
    return Comparisons.holds(state, Relation.EQUAL, value, number, label, state.number);
  }

  /** {@code break}, {@code continue}, or an empty statement. */
  public record Jump(Flow flow) implements Stmt {
    @Override
    public Flow execute(RunState state) {
      return flow;
    }
  }

  /** {@code next} or {@code nextfile} in a function, which any kind of rule may have called. */
  public record Skip(Flow flow, Span span) implements Stmt {
    @Override
    public Flow execute(RunState state) {
      if (state.phase != Rule.Kind.MAIN
          && !(flow == Flow.NEXT_FILE && state.phase == Rule.Kind.BEGINFILE)) {
        throw new Fault("'" + span.text() + "' cannot run in " + state.phase).at(span);
      }
      return flow;
    }
  }

  /** {@code exit}. */
  public record Exit(@Nullable Expr status, Span span) implements Stmt {
    @Override
    public Flow execute(RunState state) {
      try {
        if (status != null) {
          state.exitStatus = (int) (long) status.number(state) & 0xFF;
        }
        return Flow.EXIT;
      } catch (RuntimeException e) {
        throw Fault.locate(e, span);
      }
    }
  }

  /** {@code return}. */
  public record Return(@Nullable Expr result, Span span) implements Stmt {
    @Override
    public Flow execute(RunState state) {
      try {
        Object value = result == null ? state.unbox(Value.UNSET) : result.value(state);
        if (value == Tag.NUMBER) {
          return Flow.RETURN_NUMBER;
        }
        state.result = value;
        return Flow.RETURN;
      } catch (RuntimeException e) {
        throw Fault.locate(e, span);
      }
    }
  }

  /** With no key, all of the array goes. */
  public record Delete(Place container, @Nullable Key key, Span span) implements Stmt {
    @Override
    public Flow execute(RunState state) {
      try {
        AwkArray array = container.array(state);
        if (key == null) {
          array.clear();
        } else {
          array.remove(key.cell(state, array, false));
        }
        return Flow.NORMAL;
      } catch (RuntimeException e) {
        throw Fault.locate(e, span);
      }
    }
  }
}
