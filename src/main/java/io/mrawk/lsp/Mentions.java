package io.mrawk.lsp;

import io.mrawk.analysis.SpecialVariable;
import io.mrawk.check.analysis.ScriptVariables;
import io.mrawk.check.analysis.VariableUse.Action;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Expression.StringLiteral;
import io.mrawk.syntax.FunctionDefinition;
import io.mrawk.syntax.InPlaceLibrary;
import io.mrawk.syntax.Name;
import io.mrawk.syntax.Script;
import io.mrawk.syntax.Span;
import io.mrawk.syntax.SyntaxNode;
import io.mrawk.syntax.Tree;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every place where a script names a function or variable. */
final class Mentions {
  private static final Set<Action> DEFINING = Set.of(Action.ASSIGN, Action.COUNT, Action.ITERATE);

  enum Kind {
    FUNCTION,
    GLOBAL,
    PARAMETER
  }

  /** A function or variable. A parameter's {@code owner} is its function's name. */
  record Symbol(Kind kind, String name, @Nullable Name owner) {
    /** False for what awk or an extension provides. */
    boolean isOwn(Script script) {
      return kind == Kind.PARAMETER || !(SpecialVariable.named(name) != null || script.loads(name));
    }
  }

  /** The strings and regexes. */
  final List<Span> literals = new ArrayList<>();

  final Map<Symbol, List<Span>> places = new LinkedHashMap<>();

  /** Where a function or parameter is declared, or a global is first assigned. */
  final Map<Symbol, Span> definitions = new HashMap<>();

  Mentions(Script script) {
    for (FunctionDefinition function : script.functions()) {
      Name name = function.name();
      add(new Symbol(Kind.FUNCTION, name.text(), null), name.span(), true);
      for (Name parameter : function.parameters()) {
        add(new Symbol(Kind.PARAMETER, parameter.text(), name), parameter.span(), true);
      }
    }
    ScriptVariables variables = new ScriptVariables(script);
    for (SyntaxNode each : Tree.nodes(script.parts())) {
      if (each instanceof Expression.Variable mention) {
        FunctionDefinition owner = variables.of(mention).owner;
        Kind kind = owner == null ? Kind.GLOBAL : Kind.PARAMETER;
        Symbol symbol = new Symbol(kind, mention.name(), owner == null ? null : owner.name());
        add(symbol, mention.span(), DEFINING.contains(variables.useAt(mention).action()));
      } else if (each instanceof Expression.Call call) {
        add(new Symbol(Kind.FUNCTION, call.function().text(), null), call.function().span(), false);
      } else if (each instanceof StringLiteral || each instanceof Expression.RegexLiteral) {
        literals.add(each.span());
      }
    }
  }

  private void add(Symbol symbol, Span span, boolean defines) {
    if (InPlaceLibrary.is(span.source())) {
      return;
    }
    places.computeIfAbsent(symbol, first -> new ArrayList<>()).add(span);
    if (defines) {
      definitions.putIfAbsent(symbol, span);
    }
  }

  List<Span> of(Symbol symbol) {
    return places.getOrDefault(symbol, List.of());
  }

  Optional<Symbol> at(Span word) {
    return places.keySet().stream()
        .filter(symbol -> of(symbol).stream().anyMatch(span -> span.encloses(word)))
        .findFirst();
  }

  /** What a name means within a function, or outside any. */
  Optional<Symbol> named(String name, @Nullable FunctionDefinition scope) {
    return Stream.of(
            new Symbol(Kind.PARAMETER, name, scope == null ? null : scope.name()),
            new Symbol(Kind.FUNCTION, name, null),
            new Symbol(Kind.GLOBAL, name, null))
        .filter(places::containsKey)
        .findFirst();
  }
}
