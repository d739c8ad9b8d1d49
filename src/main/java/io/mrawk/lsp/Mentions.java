package io.mrawk.lsp;

import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Expression.Assignment;
import io.mrawk.syntax.Expression.Call;
import io.mrawk.syntax.Expression.CompoundAssignment;
import io.mrawk.syntax.Expression.Element;
import io.mrawk.syntax.Expression.Increment;
import io.mrawk.syntax.Expression.RegexLiteral;
import io.mrawk.syntax.Expression.StringLiteral;
import io.mrawk.syntax.FunctionDefinition;
import io.mrawk.syntax.Name;
import io.mrawk.syntax.Script;
import io.mrawk.syntax.Span;
import io.mrawk.syntax.Statement;
import io.mrawk.syntax.Tree;
import io.mrawk.syntax.TreeWalker;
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
final class Mentions extends TreeWalker {
  enum Kind {
    FUNCTION,
    GLOBAL,
    PARAMETER
  }

  /** A function or variable. A parameter's {@code owner} is its function's name. */
  record Symbol(Kind kind, String name, @Nullable Name owner) {}

  /** The strings and regexes. */
  final List<Span> literals = new ArrayList<>();

  private final Map<Symbol, List<Span>> places = new LinkedHashMap<>();

  /** Where a function or parameter is declared, or a global is first assigned. */
  private final Map<Symbol, Span> definitions = new HashMap<>();

  private @Nullable FunctionDefinition function;

  static Mentions in(Script script) {
    Mentions mentions = new Mentions();
    mentions.walk(script);
    return mentions;
  }

  Set<Symbol> symbols() {
    return places.keySet();
  }

  List<Span> of(Symbol symbol) {
    return places.getOrDefault(symbol, List.of());
  }

  Optional<Span> definition(Symbol symbol) {
    return Optional.ofNullable(definitions.get(symbol));
  }

  Optional<Symbol> at(Span word) {
    return symbols().stream()
        .filter(symbol -> of(symbol).stream().anyMatch(span -> covers(span, word)))
        .findFirst();
  }

  static boolean covers(Span span, Span word) {
    return span.source().equals(word.source())
        && span.start() <= word.start()
        && word.end() <= span.end();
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

  @Override
  public void walk(FunctionDefinition definition) {
    function = definition;
    declare(new Symbol(Kind.FUNCTION, definition.name().text(), null), definition.name().span());
    for (Name parameter : definition.parameters()) {
      declare(new Symbol(Kind.PARAMETER, parameter.text(), definition.name()), parameter.span());
    }
    super.walk(definition);
  }

  @Override
  public void walk(Statement statement) {
    if (statement instanceof Statement.ForIn loop) {
      assigned(loop.variable());
    }
    super.walk(statement);
  }

  @Override
  public void walk(Expression expression) {
    if (expression instanceof Expression.Variable variable) {
      add(symbol(variable), variable.span());
    } else if (expression instanceof Call call) {
      add(new Symbol(Kind.FUNCTION, call.function().text(), null), call.function().span());
    } else if (expression instanceof StringLiteral || expression instanceof RegexLiteral) {
      literals.add(expression.span());
    } else if (expression instanceof Assignment
        || expression instanceof CompoundAssignment
        || expression instanceof Increment) {
      assigned(Tree.operands(expression).get(0));
    }
    super.walk(expression);
  }

  private void assigned(Expression target) {
    if (target instanceof Element element) {
      assigned(element.array());
    } else if (target instanceof Expression.Variable variable) {
      definitions.putIfAbsent(symbol(variable), variable.span());
    }
  }

  private Symbol symbol(Expression.Variable variable) {
    Symbol local =
        new Symbol(Kind.PARAMETER, variable.name(), function == null ? null : function.name());
    return places.containsKey(local) ? local : new Symbol(Kind.GLOBAL, variable.name(), null);
  }

  private void declare(Symbol symbol, Span span) {
    definitions.putIfAbsent(symbol, span);
    add(symbol, span);
  }

  private void add(Symbol symbol, Span span) {
    places.computeIfAbsent(symbol, first -> new ArrayList<>()).add(span);
  }
}
