package io.mrawk.check;

import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Expression.Call;
import io.mrawk.syntax.Expression.Comparison;
import io.mrawk.syntax.Expression.Field;
import io.mrawk.syntax.FunctionDefinition;
import io.mrawk.syntax.Parsed;
import io.mrawk.syntax.Rule;
import io.mrawk.syntax.Script;
import io.mrawk.syntax.Statement;
import io.mrawk.syntax.Tree;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A script without syntax errors, and what the rules share in knowing about it. */
final class Subject {
  final Parsed parsed;
  final Script script;
  final CheckOptions options;
  final Directives directives;
  final Nodes nodes;
  final Variables variables;
  final List<Condition> conditions;
  final Texts texts;

  /** Null unless the script was found on a job's command line. */
  final @Nullable Job job;

  private final Map<String, FunctionDefinition> functions = new LinkedHashMap<>();

  Subject(Parsed parsed, CheckOptions options, Directives directives, @Nullable Job job) {
    this.parsed = parsed;
    this.script = parsed.script();
    this.options = options;
    this.directives = directives;
    this.job = job;
    this.nodes = Nodes.in(script);
    this.variables = Variables.of(script);
    this.conditions = Condition.in(script, nodes);
    this.texts = new Texts(variables, options.variables());
    script.functions().forEach(function -> functions.putIfAbsent(function.name().text(), function));
  }

  boolean plays(Role role) {
    return options.role() == role || (job == null && directives.roles().contains(role));
  }

  Optional<FunctionDefinition> function(String name) {
    return Optional.ofNullable(functions.get(name));
  }

  Set<String> functionNames() {
    return functions.keySet();
  }

  List<Rule> rules(Rule.Kind kind) {
    return script.rules().stream().filter(rule -> rule.kind() == kind).toList();
  }

  /** The parameter that receives a variable that is passed to one of the script's functions. */
  Optional<Variable> receiver(Use use) {
    if (use.action() != Use.Action.PASS || !(use.value() instanceof Call call)) {
      return Optional.empty();
    }
    int index =
        (int)
            call.arguments().stream()
                .takeWhile(each -> !each.span().equals(use.whole().span()))
                .count();
    return function(call.function().text())
        .filter(callee -> index < callee.parameters().size())
        .map(callee -> variables.parameter(callee, index));
  }

  /** The variables that are tested, compared or used as a field's number, as settings are. */
  Set<Variable> settings() {
    return Stream.of(
            conditions.stream().map(Condition::test),
            nodes.of(Comparison.class).stream().flatMap(test -> Tree.operands(test).stream()),
            nodes.of(Expression.Match.class).stream().map(Expression.Match::regex),
            nodes.of(Field.class).stream().map(Field::index))
        .flatMap(Function.identity())
        .map(Tree::bare)
        .filter(Expression.Variable.class::isInstance)
        .map(mention -> variables.of((Expression.Variable) mention))
        .collect(Collectors.toSet());
  }

  /** The statements that write to the script's standard output. */
  List<Statement.Print> output(Nodes within) {
    return within.of(Statement.Print.class).stream().filter(this::isOutput).toList();
  }

  boolean isOutput(Statement.Print print) {
    return print.destination() == null
        || texts.constant(print.destination().name()).filter("/dev/stdout"::equals).isPresent();
  }

  /** As {@link #output}, with that of the functions that are called from there. */
  List<Statement.Print> outputThroughCalls(Statement statement) {
    List<Statement.Print> prints = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    Deque<Statement> pending = new ArrayDeque<>(List.of(statement));
    while (!pending.isEmpty()) {
      Nodes within = Nodes.in(pending.pop());
      prints.addAll(output(within));
      for (Call call : within.of(Call.class)) {
        if (seen.add(call.function().text())) {
          function(call.function().text()).ifPresent(callee -> pending.push(callee.body()));
        }
      }
    }
    return prints;
  }
}
