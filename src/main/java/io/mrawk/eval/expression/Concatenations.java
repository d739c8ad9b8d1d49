package io.mrawk.eval.expression;

import io.mrawk.eval.RunState;
import io.mrawk.eval.node.AppendingExpr;
import io.mrawk.eval.node.Expr;
import io.mrawk.eval.node.NodeSequences;
import io.mrawk.eval.node.TextExpr;
import io.mrawk.runtime.value.GrowingStr;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.NumberFormat;
import io.mrawk.text.Str;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Strings put end to end. */
public final class Concatenations {
  private Concatenations() {}

  /** Two or more parts, as an expression. */
  public static Expr of(List<Expr> parts) {
    return new Concatenation(parts.get(0), pieces(parts.subList(1, parts.size())), false);
  }

  /** The parts with each run of literals made one, and none that is empty. */
  public static List<Expr> withLiteralsJoined(List<Expr> parts) {
    List<Expr> joined = new ArrayList<>();
    ByteBuilder literals = new ByteBuilder();
    for (Expr part : parts) {
      Str text = Constants.fixedTextOf(part);
      if (text == null) {
        moveTo(joined, literals);
        joined.add(part);
      } else {
        literals.append(text);
      }
    }
    moveTo(joined, literals);
    return joined;
  }

  private static void moveTo(List<Expr> parts, ByteBuilder literals) {
    if (literals.length() > 0) {
      parts.add(Constants.Text.of(literals.take(0)));
    }
  }

  /**
   * Marks the source of an assignment such as {@code s = s x}, also within a {@code ?:}, and leaves
   * any other as it is.
   */
  public static Expr assignedTo(Place target, Expr source) {
    if (source instanceof Conditions.Choice choice) {
      return new Conditions.Choice(
          choice.condition(),
          assignedTo(target, choice.ifTrue()),
          assignedTo(target, choice.ifFalse()));
    }
    return source instanceof Concatenation joined
            && PendingOperands.bare(joined.head()) instanceof Variable head
            && target instanceof Variable assigned
            && head.slot() == assigned.slot()
            && head.local() == assigned.local()
        ? new Concatenation(joined.head(), joined.tail(), true)
        : source;
  }

  /** One or more parts that will only be appended. */
  public static Expr pieces(List<Expr> parts) {
    if (parts.size() == 1) {
      return parts.get(0);
    }
    List<Expr> below = new ArrayList<>();
    for (List<Expr> group : NodeSequences.divide(parts)) {
      below.add(pieces(group));
    }
    return new Pieces(
        below.get(0),
        below.get(1),
        NodeSequences.optional(below, 2),
        NodeSequences.optional(below, 3));
  }

  record Pieces(Expr first, Expr second, @Nullable Expr third, @Nullable Expr fourth)
      implements AppendingExpr {
    @Override
    public void append(RunState state, ByteBuilder out, NumberFormat format) {
      first.append(state, out, format);
      second.append(state, out, format);
      if (third != null) {
        third.append(state, out, format);
      }
      if (fourth != null) {
        fourth.append(state, out, format);
      }
    }
  }

  /** The head is kept apart because a long or recurring one may be extended where it lies. */
  record Concatenation(Expr head, Expr tail, boolean recurs) implements AppendingExpr {
    @Override
    public void append(RunState state, ByteBuilder out, NumberFormat format) {
      head.append(state, out, state.settings.conversionFormat);
      tail.append(state, out, state.settings.conversionFormat);
    }

    @Override
    public Str text(RunState state) {
      Str start = head.text(state);
      ByteBuilder scratch = state.scratch;
      int mark = scratch.length();
      boolean grows = recurs || start.length() >= GrowingStr.WORTHWHILE_LENGTH;
      if (!grows) {
        scratch.append(start);
      }
      tail.append(state, scratch, state.settings.conversionFormat);
      if (!grows) {
        return scratch.take(mark);
      }
      int end = scratch.length();
      scratch.setLength(mark);
      return GrowingStr.join(start, scratch.array(), mark, end, recurs, state.control);
    }
  }

  /** {@code x ""}, the usual way to make a string of something. */
  public record AsString(Expr operand) implements TextExpr {
    @Override
    public Str text(RunState state) {
      return operand.text(state).plain();
    }
  }

  /** A subscript that another follows. */
  public record Subscript(Expr subscript) implements AppendingExpr {
    @Override
    public void append(RunState state, ByteBuilder out, NumberFormat format) {
      subscript.append(state, out, format);
      out.append(state.settings.subscriptSeparator);
    }
  }
}
