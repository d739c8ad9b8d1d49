package io.mrawk.eval.build;

import io.mrawk.analysis.Resolution;
import io.mrawk.eval.Flow;
import io.mrawk.eval.Function;
import io.mrawk.eval.HostFunction;
import io.mrawk.eval.Node;
import io.mrawk.eval.Optimization;
import io.mrawk.eval.RunState;
import io.mrawk.eval.Stmt;
import io.mrawk.eval.TieredCode;
import io.mrawk.eval.expression.Reference;
import io.mrawk.eval.node.DynamicExpr;
import io.mrawk.eval.node.Expr;
import io.mrawk.function.Builtin;
import io.mrawk.function.Origin;
import io.mrawk.runtime.Fault;
import io.mrawk.runtime.value.Tag;
import io.mrawk.runtime.value.Value;
import io.mrawk.runtime.value.Values;
import io.mrawk.syntax.Span;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Calls of functions whose names the parser does not know. */
public final class Calls {
  private Calls() {}

  public static Expr of(Function function, List<Expr> arguments) {
    Arguments chain = null;
    for (int i = arguments.size() - 1; i >= 0; i--) {
      chain = new Argument(arguments.get(i), i < function.parameterCount() ? i : -1, chain);
    }
    return new Call(function.body(), function.parameterCount(), chain, arguments.size());
  }

  /** A call of a function that is not the script's own, and whose name is not reserved. */
  public static Expr outside(Resolution names, String name, List<Expr> arguments, Span span) {
    Expr ofHost = new External(name, arguments, span);
    Builtin builtin = Builtin.named(name);
    if (builtin == null
        || (builtin.origin != Origin.UNRESERVED && !names.loadedFunctions().containsKey(name))) {
      return ofHost;
    }
    Expr own = new BuiltinBuilder(builtin, arguments, span, Optimization.OFF).build();
    return builtin.origin == Origin.UNRESERVED ? new HostFirst(name, ofHost, own) : own;
  }

  /** Whether the host has put a function of its own in the place of a built-in one. */
  public static boolean hostReplacesBuiltin(RunState state) {
    for (String name : state.nodes.hostFunctions.keySet()) {
      if (Builtin.isFrom(Origin.UNRESERVED, name)) {
        return true;
      }
    }
    return false;
  }

  /** A call of the host's function of this name if there is one, and else of the built-in one. */
  record HostFirst(String name, Expr ofHost, Expr own) implements DynamicExpr {
    @Override
    public Object value(RunState state) {
      return state.nodes.hostFunctions.containsKey(name) ? ofHost.value(state) : own.value(state);
    }
  }

  /** Puts arguments into the slots from {@code first} on. */
  interface Arguments extends Node {
    void bind(RunState state, int first);
  }

  /** An argument with no parameter to take it has a position of -1, and is only evaluated. */
  record Argument(Expr source, int position, @Nullable Arguments rest) implements Arguments {
    @Override
    public void bind(RunState state, int first) {
      Object value = source.argument(state);
      if (position >= 0) {
        // The slot mostly holds the same tag from the last call, and a store costs a barrier.
        if (state.values[first + position] != value) {
          state.values[first + position] = value;
        }
        state.numbers[first + position] = state.number;
      }
      if (rest != null) {
        rest.bind(state, first);
      }
    }
  }

  record Call(TieredCode body, int parameterCount, @Nullable Arguments arguments, int argumentCount)
      implements DynamicExpr {
    @Override
    public Object value(RunState state) {
      int first = state.claim(parameterCount);
      if (arguments != null) {
        arguments.bind(state, first);
      }
      for (int i = argumentCount; i < parameterCount; i++) {
        state.values[first + i] = Tag.UNTYPED;
      }
      int callerBase = Function.enter(state, first);
      Stmt fast = body.fast;
      Flow flow = fast == null ? body.warmUp(state) : fast.execute(state);
      return Function.leave(state, first, callerBase, flow);
    }

    @Override
    public double number(RunState state) {
      Object value = value(state);
      return value == Tag.NUMBER
          ? state.number
          : Values.number(value, state.number, state.language);
    }
  }

  /** A function that the script lacks, which the host may supply. */
  record External(String name, List<Expr> arguments, Span span) implements DynamicExpr {
    @Override
    public Object value(RunState state) {
      HostFunction function = state.nodes.hostFunctions.get(name);
      if (function == null) {
        throw new Fault("no function is named '" + name + "'").at(span);
      }
      List<Value> values = new ArrayList<>();
      for (Expr argument : arguments) {
        Value value = state.box(argument.argument(state));
        values.add(new Value(Reference.resolve(state, value.content()), value.number()));
      }
      return state.unbox(function.call(values));
    }
  }

  /**
   * Arguments from which a call is built as the script runs. They are no node, so stay uncopied.
   */
  public record Unbuilt(List<Expr> arguments, Span span) {
    Expr callOf(RunState state, String qualifiedName) {
      String name =
          qualifiedName.startsWith("awk::")
              ? qualifiedName.substring("awk::".length())
              : qualifiedName;
      Function function = state.program.functions().get(name);
      if (function != null) {
        return of(function, arguments);
      }
      Builtin builtin = Builtin.named(name);
      return builtin == null || !builtin.isReserved()
          ? outside(state.program.names(), name, arguments, span)
          : new BuiltinBuilder(builtin, arguments, span, Optimization.OFF).build();
    }
  }

  /** A call of the function whose name a variable holds. */
  public record Indirect(Expr name, Unbuilt call) implements DynamicExpr {
    @Override
    public Object value(RunState state) {
      return call.callOf(state, name.text(state).toString()).value(state);
    }
  }
}
