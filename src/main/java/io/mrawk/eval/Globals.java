package io.mrawk.eval;

import io.mrawk.analysis.SpecialVariable;
import io.mrawk.function.Builtin;
import io.mrawk.function.Origin;
import io.mrawk.runtime.Fault;
import io.mrawk.runtime.value.AwkArray;
import io.mrawk.runtime.value.Tag;
import io.mrawk.runtime.value.Value;
import io.mrawk.syntax.Rule;
import org.jspecify.annotations.Nullable;

/** Reads and writes global variables by name, from outside the script. */
public final class Globals {
  private Globals() {}

  /** Does nothing if the script never mentions the variable. */
  public static void assign(RunState state, String name, Value value) {
    if (state.program.functions().containsKey(name)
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
      store(state, SpecialVariable.named(name), slot, value);
    }
    if (state.phase == Rule.Kind.BEGIN) {
      state.specials.identify(name, value.content() instanceof AwkArray ? "array" : "scalar");
    }
  }

  private static void store(
      RunState state, @Nullable SpecialVariable special, int slot, Value value) {
    if (special == SpecialVariable.NF) {
      state.record.setCount((int) value.toNumber());
    } else if (special != null) {
      state.specials.assign(special, value);
    } else {
      state.values[slot] = value.content();
      state.numbers[slot] = value.number();
    }
  }

  /** The value is unset if the script never mentions the variable. */
  public static Value read(RunState state, String name) {
    int slot = state.program.names().globalSlot(name);
    if (slot == SpecialVariable.NF.slot()) {
      return Value.of(state.record.row.countAll());
    }
    if (slot == SpecialVariable.SYMTAB.slot()) {
      return new Value(state.specials.symbolTable(), 0);
    }
    return slot < 0 ? Value.UNSET : new Value(state.values[slot], state.numbers[slot]);
  }
}
