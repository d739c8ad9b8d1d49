package io.mrawk.analysis.parallel;

import io.mrawk.analysis.ScriptFacts;
import io.mrawk.function.Builtin;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.FunctionDefinition;
import io.mrawk.syntax.Statement;
import io.mrawk.syntax.SyntaxNode;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the parameters that functions use as arrays, themselves or through further calls. */
final class ArrayParameters {
  private final ScriptFacts facts;

  /** Each as its function's name, a space and its own. */
  private final Set<String> found = new HashSet<>();

  ArrayParameters(ScriptFacts facts) {
    this.facts = facts;
    for (int known = -1; known < found.size(); ) {
      known = found.size();
      for (FunctionDefinition function : facts.functions().values()) {
        for (SyntaxNode node : function.nodes()) {
          noteArraysOf(node, function);
        }
      }
    }
  }

  boolean isArray(FunctionDefinition function, int position) {
    return position < function.parameters().size()
        && found.contains(
            function.name().text() + " " + function.parameters().get(position).text());
  }

  private void noteArraysOf(SyntaxNode node, FunctionDefinition owner) {
    note(node instanceof Statement.Delete delete ? delete.target() : node.array(), owner);
    FunctionDefinition callee = facts.functionCalledBy(node);
    Builtin builtin = facts.builtinCalledBy(node);
    for (int i = 0; (callee != null || builtin != null) && i < node.parts().size(); i++) {
      if (builtin != null ? builtin.needsArray(i) : callee != null && isArray(callee, i)) {
        note((Expression) node.parts().get(i), owner);
      }
    }
  }

  private void note(@Nullable Expression array, FunctionDefinition owner) {
    if (array != null && array.bare() instanceof Expression.Variable variable) {
      found.add(owner.name().text() + " " + variable.name());
    }
  }
}
