package io.mrawk.syntax;

import java.util.ArrayList;
import java.util.List;

/** A function that the script defines. */
public record FunctionDefinition(Span span, Name name, List<Name> parameters, Statement.Block body)
    implements SyntaxNode {
  @Override
  public List<Statement> parts() {
    return List.of(body);
  }

  public List<String> parameterNames() {
    List<String> names = new ArrayList<>();
    for (Name parameter : parameters) {
      names.add(parameter.text());
    }
    return names;
  }
}
