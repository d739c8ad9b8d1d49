package io.mrawk.check.analysis;

import io.mrawk.analysis.ScriptFacts;
import io.mrawk.analysis.SpecialVariable;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.FunctionDefinition;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A global variable, or one function's parameter, with each mention of it. */
public final class ScriptVariable {
  public final String name;
  public final boolean global;
  public final List<VariableUse> uses = new ArrayList<>();

  /** The function whose parameter this is, and its index among them. */
  public final @Nullable FunctionDefinition owner;

  final int position;

  ScriptVariable(String name, @Nullable FunctionDefinition owner, int position) {
    this.name = name;
    this.global = owner == null;
    this.owner = owner;
    this.position = position;
  }

  public List<VariableUse> writes() {
    return uses.stream().filter(VariableUse::writes).toList();
  }

  public boolean has(VariableUse.Action action) {
    return uses.stream().anyMatch(use -> use.action() == action);
  }

  public boolean isSpecial() {
    return global && SpecialVariable.named(name) != null;
  }

  /** The calls that may give it a value, which are none unless it is a parameter. */
  List<Expression.Call> callsOfOwner(ScriptFacts facts) {
    return owner == null ? List.of() : facts.callsOf(owner.name().text());
  }
}
