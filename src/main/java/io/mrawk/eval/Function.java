package io.mrawk.eval;

import io.mrawk.runtime.Fault;
import io.mrawk.runtime.Tag;
import io.mrawk.runtime.Value;
import java.util.List;

/** A function that the script defines. */
record Function(String name, int parameterCount, Tier body) {
  static final int MAX_DEPTH = 200_000;

  /** Calls it from outside the tree. */
  Value call(Frame frame, List<Value> arguments) {
    int first = frame.claim(parameterCount);
    for (int i = 0; i < parameterCount; i++) {
      frame.values[first + i] = i < arguments.size() ? arguments.get(i).content() : Tag.UNTYPED;
      frame.numbers[first + i] = i < arguments.size() ? arguments.get(i).number() : 0;
    }
    int callerBase = enter(frame, first);
    return frame.box(leave(frame, first, callerBase, body.run(frame)));
  }

  /** Makes the slots from {@code first} the locals, and returns the caller's. */
  static int enter(Frame frame, int first) {
    frame.control.poll();
    if (++frame.depth > MAX_DEPTH) {
      throw new Fault("functions are nested deeper than the limit of " + MAX_DEPTH + " calls");
    }
    int callerBase = frame.base;
    frame.base = first;
    return callerBase;
  }

  /** Undoes {@link #enter}, and returns the result as {@link Expr#value} does. */
  static Object leave(Frame frame, int first, int callerBase, Flow flow) {
    frame.depth--;
    frame.base = callerBase;
    frame.top = first;
    if (flow == Flow.RETURN_NUMBER) {
      return Tag.NUMBER;
    }
    if (flow == Flow.RETURN) {
      return frame.result;
    }
    if (flow != Flow.NORMAL) {
      throw new Unwind(flow);
    }
    frame.number = 0;
    return Tag.UNSET;
  }
}
