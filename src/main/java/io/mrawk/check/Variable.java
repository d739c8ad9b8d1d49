package io.mrawk.check;

import io.mrawk.analysis.SpecialVariable;
import java.util.ArrayList;
import java.util.List;

/** A global variable, or one function's parameter, with each mention of it. */
final class Variable {
  final String name;
  final boolean global;
  final List<Use> uses = new ArrayList<>();

  Variable(String name, boolean global) {
    this.name = name;
    this.global = global;
  }

  List<Use> writes() {
    return uses.stream().filter(Use::writes).toList();
  }

  boolean has(Use.Action action) {
    return uses.stream().anyMatch(use -> use.action() == action);
  }

  boolean isSpecial() {
    return global && SpecialVariable.named(name) != null;
  }
}
