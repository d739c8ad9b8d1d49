package io.mrawk.eval.build;

import io.mrawk.analysis.AssignmentOrder;
import io.mrawk.analysis.ScriptFacts;
import io.mrawk.eval.Function;
import io.mrawk.eval.NodeCounts;
import io.mrawk.eval.Optimization;
import io.mrawk.eval.hot.Specializer;
import io.mrawk.syntax.FunctionDefinition;
import io.mrawk.syntax.Name;
import io.mrawk.text.Language;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the builders of one program share, and the parameters of the function being built.
 *
 * @param order null unless the language works out a target before its value
 * @param rewriter null unless the nodes are for a part of the input
 */
record Scope(
    ScriptFacts facts,
    Language language,
    @Nullable AssignmentOrder order,
    Map<String, Function> functions,
    NodeCounts counts,
    Specializer specializer,
    @Nullable Rewriter rewriter,
    List<String> locals) {

  Scope within(FunctionDefinition function) {
    List<String> parameters = new ArrayList<>();
    for (Name parameter : function.parameters()) {
      parameters.add(parameter.text());
    }
    return new Scope(facts, language, order, functions, counts, specializer, rewriter, parameters);
  }

  Optimization optimization() {
    return specializer.optimization;
  }
}
