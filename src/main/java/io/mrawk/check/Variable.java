package io.mrawk.check;

import io.mrawk.analysis.SpecialVariable;
import io.mrawk.syntax.FunctionDefinition;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A global variable, or one function's parameter, with each mention of it. */
final class Variable {
  final String name;
  final boolean global;
  final List<Use> uses = new ArrayList<>();

  /** The function whose parameter this is, and its index among them. */
  final @Nullable FunctionDefinition owner;

  final int position;

  Variable(String name, @Nullable FunctionDefinition owner, int position) {
    this.name = name;
    this.global = owner == null;
    this.owner = owner;
    this.position = position;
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
