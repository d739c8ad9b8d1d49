package io.mrawk.eval;

import io.mrawk.eval.node.Expr;
import io.mrawk.runtime.Fault;
import io.mrawk.runtime.value.Tag;
import io.mrawk.runtime.value.Value;
import java.util.List;

/** A function that the script defines. */
public record Function(String name, int parameterCount, TieredCode body) {
  static final int MAX_DEPTH = 200_000;

  /** Calls it from outside the tree. */
  public Value call(RunState state, List<Value> arguments) {
    int first = state.claim(parameterCount);
    for (int i = 0; i < parameterCount; i++) {
      state.values[first + i] = i < arguments.size() ? arguments.get(i).content() : Tag.UNTYPED;
      state.numbers[first + i] = i < arguments.size() ? arguments.get(i).number() : 0;
    }
    int callerBase = enter(state, first);
    return state.box(leave(state, first, callerBase, body.run(state)));
  }

  /** Makes the slots from {@code first} the locals, and returns the caller's. */
  public static int enter(RunState state, int first) {
    state.control.poll();
    if (++state.depth > MAX_DEPTH) {
      throw new Fault("functions are nested deeper than the limit of " + MAX_DEPTH + " calls");
    }
    int callerBase = state.base;
    state.base = first;
    return callerBase;
  }

  /** Undoes {@link #enter}, and returns the result as {@link Expr#value} does. */
  public static Object leave(RunState state, int first, int callerBase, Flow flow) {
    state.depth--;
    state.base = callerBase;
    state.top = first;
    if (flow == Flow.RETURN_NUMBER) {
      return Tag.NUMBER;
    }
    if (flow == Flow.RETURN) {
      return state.result;
    }
    if (flow != Flow.NORMAL) {
      throw new Unwind(flow);
    }
    state.number = 0;
    return Tag.UNSET;
  }
}
