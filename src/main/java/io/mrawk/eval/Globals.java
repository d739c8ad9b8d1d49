package io.mrawk.eval;

import io.mrawk.eval.expression.Places;
import io.mrawk.eval.expression.Reference;
import io.mrawk.function.Builtin;
import io.mrawk.function.Origin;
import io.mrawk.runtime.Fault;
import io.mrawk.runtime.value.AwkArray;
import io.mrawk.runtime.value.Tag;
import io.mrawk.runtime.value.Value;
import io.mrawk.syntax.Rule;

/** Reads and writes global variables by name, from outside the script. */
public final class Globals {
  private Globals() {}

  /** Does nothing if the script never mentions the variable. */
  public static void assign(RunState state, String name, Value value) {
    if (state.program.definesFunction(name)
        || state.program.names().loadedFunctions().containsKey(name)
        || Builtin.isFrom(Origin.POSIX, name)) {
      throw new Fault("cannot assign to '" + name + "', which is a function");
    }
    int slot = state.program.names().globalSlot(name);
    if (slot < 0) {
      return;
    }
    boolean isArray = state.values[slot] instanceof AwkArray;
    if (value.content() instanceof AwkArray && (isArray || state.values[slot] == Tag.UNTYPED)) {
      state.values[slot] = value.content();
    } else if (isArray || value.content() instanceof AwkArray) {
      throw new Fault(
          "cannot assign to '" + name + "', which is " + (isArray ? "an array" : "a scalar"));
    } else {
      Places.global(name, slot, Program.NOWHERE).store(state, value.content(), value.number());
    }
    if (state.phase == Rule.Kind.BEGIN) {
      state.specials.identify(name, value.content() instanceof AwkArray ? "array" : "scalar");
    }
  }

  static Value read(RunState state, String name) {
    int slot = state.program.names().globalSlot(name);
    if (slot < 0) {
      return Value.UNSET;
    }
    Value value = state.box(Places.global(name, slot, Program.NOWHERE).argument(state));
    return value.content() instanceof Reference ? Value.UNSET : value;
  }
}
