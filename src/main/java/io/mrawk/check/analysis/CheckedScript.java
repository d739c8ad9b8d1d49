package io.mrawk.check.analysis;

import io.mrawk.analysis.ScriptFacts;
import io.mrawk.check.CheckOptions;
import io.mrawk.check.Directives;
import io.mrawk.check.job.JobCommandLine;
import io.mrawk.check.job.KeyLayout;
import io.mrawk.function.Builtin;
import io.mrawk.job.Phase;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Expression.BuiltinCall;
import io.mrawk.syntax.Expression.Call;
import io.mrawk.syntax.FunctionDefinition;
import io.mrawk.syntax.Rule;
import io.mrawk.syntax.Script;
import io.mrawk.syntax.Span;
import io.mrawk.syntax.Statement;
import io.mrawk.syntax.Tree;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A script without syntax errors, and what the rules share in knowing about it. */
public final class CheckedScript {
  private static final Pattern STANDARD_ERROR = Pattern.compile("(/dev/stderr|/fd/2|>\\s*&2)\\s*$");

  public final ScriptFacts facts;
  public final Script script;
  public final CheckOptions options;
  public final Directives directives;
  public final SyntaxNodes nodes;
  public final ScriptVariables variables;
  public final List<TestedCondition> conditions;
  public final CallGraph calls;
  public final ConstantTexts texts;

  /** Null unless the script was found on a job's command line. */
  public final @Nullable JobCommandLine job;

  public final KeyLayout keys;

  private final Supplier<ProvidedNames> otherFiles;
  private @Nullable ProvidedNames elsewhere;

  public CheckedScript(
      ScriptFacts facts,
      CheckOptions options,
      Directives directives,
      @Nullable JobCommandLine job,
      Supplier<ProvidedNames> otherFiles) {
    this.otherFiles = otherFiles;
    this.facts = facts;
    this.script = facts.parsed().script();
    this.options = options;
    this.directives = directives;
    this.job = job;
    this.keys = job == null ? KeyLayout.DEFAULT : job.keys();
    this.nodes = SyntaxNodes.in(script);
    this.variables = ScriptVariables.of(script);
    this.conditions = TestedCondition.in(script, nodes);
    this.calls = new CallGraph(facts, nodes);
    this.texts = new ConstantTexts(variables, calls, options.variables());
  }

  public boolean plays(Phase role) {
    return options.role() == role || (job == null && directives.roles().contains(role));
  }

  public boolean isTask() {
    return Stream.of(Phase.values()).anyMatch(this::plays);
  }

  /** What the project's other files provide. The first call reads them. */
  public ProvidedNames elsewhere() {
    if (elsewhere == null) {
      elsewhere = otherFiles.get();
    }
    return elsewhere;
  }

  /** Whether the script or its command line gives a global variable a value. */
  public boolean sets(String name) {
    return options.variables().containsKey(name)
        || variables.global(name).filter(variable -> !variable.writes().isEmpty()).isPresent();
  }

  /** The calls of one of awk's own functions. */
  public Stream<BuiltinCall> callsOf(Builtin function) {
    return nodes.of(BuiltinCall.class).stream().filter(call -> call.function() == function);
  }

  public List<Rule> rules(Rule.Kind kind) {
    return script.rules().stream().filter(rule -> rule.kind() == kind).toList();
  }

  /** The parameter that receives a variable that is passed to one of the script's functions. */
  public Optional<ScriptVariable> receiver(VariableUse use) {
    if (use.action() != VariableUse.Action.PASS || !(use.value() instanceof Call call)) {
      return Optional.empty();
    }
    int index =
        (int)
            call.arguments().stream()
                .takeWhile(each -> !each.span().equals(use.whole().span()))
                .count();
    return calls
        .function(call.function().text())
        .filter(callee -> index < callee.parameters().size())
        .map(callee -> variables.parameter(callee, index));
  }

  /** The variables of those expressions that are nothing but a variable. */
  public Set<ScriptVariable> variablesAmong(Stream<Expression> expressions) {
    return expressions
        .map(Tree::bare)
        .filter(Expression.Variable.class::isInstance)
        .map(mention -> variables.of((Expression.Variable) mention))
        .collect(Collectors.toSet());
  }

  /**
   * Whether a mention is written after a place, or is in a function that is called from there on.
   */
  public boolean comesAfter(VariableUse use, Span place) {
    FunctionDefinition function = use.function();
    return (function == null || function.span().encloses(place))
        ? use.span().start() >= place.end()
        : calls.of(function).stream().anyMatch(call -> call.span().start() >= place.start());
  }

  /** The nodes of a kind in the conditions of loops. */
  public <T> Stream<T> inLoopTests(Class<T> kind) {
    return conditions.stream()
        .filter(condition -> condition.place() == TestedCondition.Place.LOOP)
        .flatMap(condition -> SyntaxNodes.in(condition.test()).of(kind).stream());
  }

  /** The statements that write to the script's standard output. */
  public List<Statement.Print> output() {
    return nodes.of(Statement.Print.class).stream().filter(this::isOutput).toList();
  }

  /** Whether a statement writes to standard error, by its name or through a command. */
  public boolean isLog(Statement.Print print) {
    return print.destination() != null
        && texts
            .constant(print.destination().name())
            .filter(STANDARD_ERROR.asPredicate())
            .isPresent();
  }

  public boolean isOutput(Statement.Print print) {
    return print.destination() == null
        || texts.constant(print.destination().name()).filter("/dev/stdout"::equals).isPresent();
  }
}
