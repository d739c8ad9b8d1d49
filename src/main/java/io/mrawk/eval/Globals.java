package io.mrawk.eval;

import io.mrawk.runtime.AwkArray;
import io.mrawk.runtime.Fault;
import io.mrawk.runtime.Tag;
import io.mrawk.runtime.Value;
import io.mrawk.syntax.Builtin;

/** Reads and writes global variables by name, from outside the script. */
final class Globals {
  private Globals() {}

  /** Does nothing if the script never mentions the variable. */
  static void assign(Frame frame, String name, Value value) {
    Builtin builtin = Builtin.named(name);
    if (frame.program.definesFunction(name) || (builtin != null && builtin.isPosix())) {
      throw new Fault("cannot assign to '" + name + "', which is a function");
    }
    int slot = frame.program.names().globalSlot(name);
    if (slot < 0) {
      return;
    }
    boolean isArray = frame.values[slot] instanceof AwkArray;
    if (value.content() instanceof AwkArray && (isArray || frame.values[slot] == Tag.UNTYPED)) {
      frame.values[slot] = value.content();
    } else if (isArray || value.content() instanceof AwkArray) {
      throw new Fault(
          "cannot assign to '" + name + "', which is " + (isArray ? "an array" : "a scalar"));
    } else {
      Places.global(name, slot, Program.NOWHERE).store(frame, value.content(), value.number());
    }
  }

  static Value read(Frame frame, String name) {
    int slot = frame.program.names().globalSlot(name);
    if (slot < 0) {
      return Value.UNSET;
    }
    Value value = frame.box(Places.global(name, slot, Program.NOWHERE).argument(frame));
    return value.content() instanceof Reference ? Value.UNSET : value;
  }
}
