package io.mrawk.check.analysis;

import io.mrawk.analysis.ScriptFacts;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Expression.Call;
import io.mrawk.syntax.FunctionDefinition;
import io.mrawk.syntax.Script;
import io.mrawk.syntax.Statement;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Which calls reach which of a script's functions. */
public final class CallGraph {
  private final Map<String, FunctionDefinition> functions;
  private final Map<String, List<Call>> sites = new HashMap<>();
  private final Map<String, SyntaxNodes> bodies = new HashMap<>();

  CallGraph(ScriptFacts facts, SyntaxNodes nodes) {
    functions = facts.functions();
    for (Call call : nodes.of(Call.class)) {
      sites.computeIfAbsent(call.function().text(), name -> new ArrayList<>()).add(call);
    }
  }

  /** Empty if the function that is called is not the script's own. */
  public Optional<FunctionDefinition> callee(Call call) {
    return Optional.ofNullable(functions.get(call.function().text()));
  }

  List<Call> of(FunctionDefinition function) {
    return sites.getOrDefault(function.name().text(), List.of());
  }

  /** What the script's calls pass for a variable, which is nothing unless it is a parameter. */
  List<Expression> arguments(ScriptVariable variable) {
    return variable.owner == null
        ? List.of()
        : of(variable.owner).stream()
            .limit(ValueOrigins.MOST_STEPS)
            .filter(call -> variable.position < call.arguments().size())
            .map(call -> call.arguments().get(variable.position))
            .toList();
  }

  /** What a call may return, which is nothing if its function is not the script's. */
  List<Expression> results(Call call) {
    return body(call).stream()
        .flatMap(body -> body.stream(Statement.Return.class))
        .flatMap(result -> Stream.ofNullable(result.value()))
        .toList();
  }

  /** The nodes of a kind in a statement, and in every function that it leads to. */
  public <T> List<T> reached(Statement statement, Class<T> kind) {
    return reached(SyntaxNodes.in(statement), kind);
  }

  /** The same for an expression. */
  public <T> List<T> reached(Expression expression, Class<T> kind) {
    return reached(SyntaxNodes.in(expression), kind);
  }

  /** The same for all rules, which leaves out the functions that only another file can call. */
  public <T> List<T> reachedByRules(Script script, Class<T> kind) {
    return reached(SyntaxNodes.in(new Script(script.rules(), List.of())), kind);
  }

  private <T> List<T> reached(SyntaxNodes start, Class<T> kind) {
    List<T> found = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    Deque<SyntaxNodes> pending = new ArrayDeque<>(List.of(start));
    while (!pending.isEmpty()) {
      SyntaxNodes within = pending.pop();
      found.addAll(within.of(kind));
      for (Call call : within.of(Call.class)) {
        if (seen.add(call.function().text())) {
          body(call).ifPresent(pending::push);
        }
      }
    }
    return found;
  }

  private Optional<SyntaxNodes> body(Call call) {
    String name = call.function().text();
    return callee(call)
        .map(callee -> bodies.computeIfAbsent(name, unused -> SyntaxNodes.in(callee.body())));
  }
}
