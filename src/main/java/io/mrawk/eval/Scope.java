package io.mrawk.eval;

import io.mrawk.analysis.Resolution;
import io.mrawk.syntax.FunctionDefinition;
import io.mrawk.syntax.Name;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What the builders of one program share, and the parameters of the function being built. */
record Scope(
    Resolution names,
    Map<String, Function> functions,
    Census census,
    Specializer specializer,
    List<String> locals) {

  Scope within(FunctionDefinition function) {
    List<String> parameters = new ArrayList<>();
    for (Name parameter : function.parameters()) {
      parameters.add(parameter.text());
    }
    return new Scope(names, functions, census, specializer, parameters);
  }

  Optimization optimization() {
    return specializer.optimization;
  }
}
