package io.mrawk.eval;

import io.mrawk.runtime.AwkArray;
import io.mrawk.runtime.Fault;
import io.mrawk.runtime.RegexStr;
import io.mrawk.runtime.Tag;
import io.mrawk.runtime.Value;
import io.mrawk.syntax.Relation;
import io.mrawk.syntax.Rule;
import io.mrawk.syntax.Span;
import io.mrawk.text.Str;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The statements that neither loop nor print. Each gives its place to a failure within it. */
final class Statements {
  private Statements() {}

  static Stmt sequence(List<Stmt> statements) {
    if (statements.size() < 2) {
      return statements.isEmpty() ? new Jump(Flow.NORMAL) : statements.get(0);
    }
    List<Stmt> below = new ArrayList<>();
    for (List<Stmt> group : Groups.divide(statements)) {
      below.add(sequence(group));
    }
    return new Sequence(
        below.get(0), below.get(1), Groups.optional(below, 2), Groups.optional(below, 3));
  }

  record Sequence(Stmt first, Stmt second, @Nullable Stmt third, @Nullable Stmt fourth)
      implements Stmt {
    @Override
    public Flow execute(Frame frame) {
      Flow flow = first.execute(frame);
      if (flow == Flow.NORMAL) {
        flow = second.execute(frame);
      }
      if (third != null && flow == Flow.NORMAL) {
        flow = third.execute(frame);
      }
      return fourth != null && flow == Flow.NORMAL ? fourth.execute(frame) : flow;
    }
  }

  record Evaluate(Expr expression, boolean numeric, Span span) implements Stmt {
    @Override
    public Flow execute(Frame frame) {
      try {
        if (numeric) {
          expression.number(frame);
        } else {
          expression.value(frame);
        }
        return Flow.NORMAL;
      } catch (RuntimeException e) {
        throw Fault.locate(e, span);
      }
    }
  }

  record If(Expr condition, Stmt then, @Nullable Stmt otherwise, Span span) implements Stmt {
    @Override
    public Flow execute(Frame frame) {
      try {
        if (condition.test(frame)) {
          return then.execute(frame);
        }
        return otherwise == null ? Flow.NORMAL : otherwise.execute(frame);
      } catch (RuntimeException e) {
        throw Fault.locate(e, span);
      }
    }
  }

  /** The default case's label is ignored. Without one, {@code defaultCase} is past the last. */
  record Switch(Expr subject, List<Expr> labels, List<Stmt> bodies, int defaultCase, Span span)
      implements Stmt {
    @Override
    public Flow execute(Frame frame) {
      try {
        Flow flow = Flow.NORMAL;
        for (int i = select(frame); i < bodies.size() && flow == Flow.NORMAL; i++) {
          flow = bodies.get(i).execute(frame);
        }
        return flow == Flow.BREAK ? Flow.NORMAL : flow;
      } catch (RuntimeException e) {
        throw Fault.locate(e, span);
      }
    }

    int select(Frame frame) {
      Object value = subject.value(frame);
      double number = frame.number;
      for (int i = 0; i < labels.size(); i++) {
        if (i != defaultCase && selects(frame, labels.get(i).value(frame), value, number)) {
          return i;
        }
      }
      return defaultCase;
    }
  }

  static boolean selects(Frame frame, Object label, Object value, double number) {
    if (label instanceof RegexStr regex) {
      Str text = frame.textOf(value, number);
      return frame.regexes.matcher(regex).test(text.bytes, text.start, text.end);
    }
    return Comparisons.holds(frame, Relation.EQUAL, value, number, label, frame.number);
  }

  record Jump(Flow flow) implements Stmt {
    @Override
    public Flow execute(Frame frame) {
      return flow;
    }
  }

  /** {@code next} or {@code nextfile} in a function, which any kind of rule may have called. */
  record Skip(Flow flow, Span span) implements Stmt {
    @Override
    public Flow execute(Frame frame) {
      if (frame.phase != Rule.Kind.MAIN
          && !(flow == Flow.NEXT_FILE && frame.phase == Rule.Kind.BEGINFILE)) {
        throw new Fault("'" + span.text() + "' cannot run in " + frame.phase).at(span);
      }
      return flow;
    }
  }

  record Exit(@Nullable Expr status, Span span) implements Stmt {
    @Override
    public Flow execute(Frame frame) {
      try {
        if (status != null) {
          frame.exitStatus = (int) (long) status.number(frame) & 0xFF;
        }
        return Flow.EXIT;
      } catch (RuntimeException e) {
        throw Fault.locate(e, span);
      }
    }
  }

  record Return(@Nullable Expr result, Span span) implements Stmt {
    @Override
    public Flow execute(Frame frame) {
      try {
        Object value = result == null ? frame.unbox(Value.UNSET) : result.value(frame);
        if (value == Tag.NUMBER) {
          return Flow.RETURN_NUMBER;
        }
        frame.result = value;
        return Flow.RETURN;
      } catch (RuntimeException e) {
        throw Fault.locate(e, span);
      }
    }
  }

  /** With no key, all of the array goes. */
  record Delete(Place container, @Nullable Key key, Span span) implements Stmt {
    @Override
    public Flow execute(Frame frame) {
      try {
        AwkArray array = container.array(frame);
        if (key == null) {
          array.clear();
        } else {
          array.remove(key.cell(frame, array, false));
        }
        return Flow.NORMAL;
      } catch (RuntimeException e) {
        throw Fault.locate(e, span);
      }
    }
  }
}
