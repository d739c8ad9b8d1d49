package io.mrawk.eval.expression;

import io.mrawk.eval.NodeCounts;
import io.mrawk.eval.RunState;
import io.mrawk.eval.node.DynamicExpr;
import io.mrawk.eval.node.Expr;
import io.mrawk.eval.node.NumericExpr;
import io.mrawk.function.Effect;
import io.mrawk.runtime.value.AwkArray;
import io.mrawk.syntax.Expression;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.NumberFormat;
import java.util.List;

/**
 * Operands that wait on Java's stack while a later one is worked out. A run's memory limit cannot
 * see them there, and in {@code big() == f()} each level of a recursion would hold one. So where a
 * later operand may take memory, the earlier leaves its value with {@link RunMemory#hold}.
 */
public final class PendingOperands {
  /** An operand goes uncounted if what follows it makes fewer strings than this. */
  private static final int WORTH_HOLDING = 2;

  private PendingOperands() {}

  /** The operand, wrapped so that its value is counted if the later ones may take memory. */
  public static Expr before(List<Expression> later, Expr operand, NodeCounts counts) {
    boolean takesNoMemory =
        operand instanceof NumericExpr
            || operand instanceof Constants.TypedRegex
            || Constants.isConstant(operand);
    if (takesNoMemory || allocations(later) < WORTH_HOLDING) {
      return operand;
    }
    return operand instanceof Place place
        ? new OfPlace(place, counts.waitingSites++)
        : new OfValue(operand, counts.waitingSites++);
  }

  /** The operand itself, for a parent that will not keep its value. */
  public static Expr bare(Expr operand) {
    return operand instanceof Held held ? held.operand() : operand;
  }

  /** How many values the expressions allocate. Counting stops at {@link #WORTH_HOLDING}. */
  private static int allocations(List<Expression> expressions) {
    int count = 0;
    for (int i = 0; i < expressions.size() && count < WORTH_HOLDING; i++) {
      count += ownAllocations(expressions.get(i));
      count += count < WORTH_HOLDING ? allocations(expressions.get(i).operands()) : 0;
    }
    return count;
  }

  private static int ownAllocations(Expression expression) {
    if (expression instanceof Expression.BuiltinCall call) {
      return call.function().has(Effect.CALLS_SCRIPT) ? WORTH_HOLDING : 1;
    }
    if (expression instanceof Expression.Call || expression instanceof Expression.IndirectCall) {
      return WORTH_HOLDING;
    }
    return expression instanceof Expression.Concatenation
            || expression instanceof Expression.Assignment
            || expression instanceof Expression.Getline
        ? 1
        : 0;
  }

  /** {@code site} tells the operand from all others of its program. */
  interface Held extends DynamicExpr {
    Expr operand();

    int site();

    @Override
    default Object value(RunState state) {
      return state.memory.hold(site(), operand().value(state));
    }

    @Override
    default Object argument(RunState state) {
      return state.memory.hold(site(), operand().argument(state));
    }

    @Override
    default double number(RunState state) {
      return operand().number(state);
    }

    @Override
    default void append(RunState state, ByteBuilder out, NumberFormat format) {
      operand().append(state, out, format);
    }
  }

  record OfValue(Expr operand, int site) implements Held {}

  record OfPlace(Place operand, int site) implements Held, Place {
    @Override
    public void store(RunState state, Object value, double number) {
      operand.store(state, value, number);
    }

    @Override
    public AwkArray array(RunState state) {
      return state.memory.hold(site, operand.array(state));
    }
  }
}
