package io.mrawk.eval;

import io.mrawk.runtime.Fault;
import io.mrawk.runtime.Tag;
import io.mrawk.runtime.Value;
import io.mrawk.runtime.Values;
import io.mrawk.syntax.Builtin;
import io.mrawk.syntax.Span;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Calls of functions that are not built in. */
final class Calls {
  private Calls() {}

  static Expr of(Function function, List<Expr> arguments) {
    Arguments chain = null;
    for (int i = arguments.size() - 1; i >= 0; i--) {
      chain = new Argument(arguments.get(i), i < function.parameterCount() ? i : -1, chain);
    }
    return new Call(function.body(), function.parameterCount(), chain, arguments.size());
  }

  /** Puts arguments into the slots from {@code first} on. */
  interface Arguments extends Node {
    void bind(Frame frame, int first);
  }

  /** An argument with no parameter to take it has a position of -1, and is only evaluated. */
  record Argument(Expr source, int position, @Nullable Arguments rest) implements Arguments {
    @Override
    public void bind(Frame frame, int first) {
      Object value = source.argument(frame);
      if (position >= 0) {
        // The slot mostly holds the same tag from the last call, and a store costs a barrier.
        if (frame.values[first + position] != value) {
          frame.values[first + position] = value;
        }
        frame.numbers[first + position] = frame.number;
      }
      if (rest != null) {
        rest.bind(frame, first);
      }
    }
  }

  record Call(Tier body, int parameterCount, @Nullable Arguments arguments, int argumentCount)
      implements DynamicExpr {
    @Override
    public Object value(Frame frame) {
      int first = frame.claim(parameterCount);
      if (arguments != null) {
        arguments.bind(frame, first);
      }
      for (int i = argumentCount; i < parameterCount; i++) {
        frame.values[first + i] = Tag.UNTYPED;
      }
      int callerBase = Function.enter(frame, first);
      Stmt fast = body.fast;
      Flow flow = fast == null ? body.warmUp(frame) : fast.execute(frame);
      return Function.leave(frame, first, callerBase, flow);
    }

    @Override
    public double number(Frame frame) {
      Object value = value(frame);
      return value == Tag.NUMBER
          ? frame.number
          : Values.number(value, frame.number, frame.language);
    }
  }

  /** A function that the script lacks, which the host may supply. */
  record External(String name, List<Expr> arguments, Span span) implements DynamicExpr {
    @Override
    public Object value(Frame frame) {
      HostFunction function = frame.hostFunctions.get(name);
      if (function == null) {
        throw new Fault("no function is named '" + name + "'").at(span);
      }
      List<Value> values = new ArrayList<>();
      for (Expr argument : arguments) {
        Value value = frame.box(argument.argument(frame));
        values.add(new Value(Reference.resolve(frame, value.content()), value.number()));
      }
      return frame.unbox(function.call(values));
    }
  }

  /**
   * Arguments from which a call is built as the script runs. They are no node, so stay uncopied.
   */
  record Unbuilt(List<Expr> arguments, Span span) {
    Expr callOf(Frame frame, String qualifiedName) {
      String name =
          qualifiedName.startsWith("awk::")
              ? qualifiedName.substring("awk::".length())
              : qualifiedName;
      Function function = frame.program.function(name);
      if (function != null) {
        return of(function, arguments);
      }
      Builtin builtin = Builtin.named(name);
      return builtin == null
          ? new External(name, arguments, span)
          : new BuiltinBuilder(builtin, arguments, span, Optimization.OFF).build();
    }
  }

  record Indirect(Expr name, Unbuilt call) implements DynamicExpr {
    @Override
    public Object value(Frame frame) {
      return call.callOf(frame, name.text(frame).toString()).value(frame);
    }
  }
}
