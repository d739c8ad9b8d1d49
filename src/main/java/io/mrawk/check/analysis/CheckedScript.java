package io.mrawk.check.analysis;

import io.mrawk.analysis.ScriptFacts;
import io.mrawk.check.input.CheckOptions;
import io.mrawk.check.input.Directives;
import io.mrawk.check.input.JobCommandLine;
import io.mrawk.check.input.KeyLayout;
import io.mrawk.function.Builtin;
import io.mrawk.job.Phase;
import io.mrawk.syntax.Expression.BuiltinCall;
import io.mrawk.syntax.Expression.Call;
import io.mrawk.syntax.Expression.Getline;
import io.mrawk.syntax.FunctionDefinition;
import io.mrawk.syntax.Redirect;
import io.mrawk.syntax.Rule;
import io.mrawk.syntax.Script;
import io.mrawk.syntax.Span;
import io.mrawk.syntax.Statement;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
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

  private final Surroundings surroundings;
  private @Nullable ProvidedNames elsewhere;

  /**
   * What lies outside a script.
   *
   * @param tasks the job's tasks that are awk, and whose scripts could be read and parsed
   */
  public record Surroundings(
      @Nullable JobCommandLine job,
      Map<Phase, AwkTask> tasks,
      Supplier<ProvidedNames> otherFiles) {}

  public CheckedScript(
      ScriptFacts facts, CheckOptions options, Directives directives, Surroundings surroundings) {
    this.surroundings = surroundings;
    this.facts = facts;
    this.script = facts.parsed().script();
    this.options = options;
    this.directives = directives;
    this.job = surroundings.job;
    this.keys = job == null ? KeyLayout.DEFAULT : job.keys();
    this.nodes = SyntaxNodes.in(script);
    this.variables = ScriptVariables.of(script);
    this.conditions = TestedCondition.in(script, nodes);
    this.calls = new CallGraph(facts, nodes);
    this.texts = new ConstantTexts(variables, calls, options.variables());
  }

  /** Whether the script has any of these roles in a job. */
  public boolean plays(Phase... roles) {
    return Stream.of(roles)
        .anyMatch(
            role -> options.role() == role || (job == null && directives.roles().contains(role)));
  }

  /** A task of the job that the script belongs to, if it is awk. */
  public Optional<AwkTask> task(Phase role) {
    return Optional.ofNullable(surroundings.tasks.get(role));
  }

  /** What the project's other files provide. The first call reads them. */
  public ProvidedNames elsewhere() {
    if (elsewhere == null) {
      elsewhere = surroundings.otherFiles.get();
    }
    return elsewhere;
  }

  /** Whether the script or its command line gives a global variable a value. */
  public boolean sets(String name) {
    return options.variables().containsKey(name) || !variables.writesTo(name).isEmpty();
  }

  /** The calls of one of awk's own functions. */
  public Stream<BuiltinCall> callsOf(Builtin function) {
    return nodes.stream(BuiltinCall.class).filter(call -> call.function() == function);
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
        .callee(call)
        .filter(callee -> index < callee.parameters().size())
        .map(callee -> variables.parameter(callee, index));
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

  /** Each file or command that a getline reads. */
  public Stream<Redirect> sources() {
    return nodes.stream(Getline.class).map(Getline::source).filter(Objects::nonNull);
  }

  /** Whether a place lies in a rule of that kind. */
  public boolean isWithin(Rule.Kind kind, Span place) {
    return rules(kind).stream().anyMatch(rule -> rule.span().encloses(place));
  }

  /** The statements that write to the script's standard output. */
  public List<Statement.Print> output() {
    return nodes.stream(Statement.Print.class).filter(this::isOutput).toList();
  }

  /** Whether a statement writes to standard error, by its name or through a command. */
  public boolean isLog(Statement.Print print) {
    return print.destination() != null
        && texts.isConstant(print.destination().name(), STANDARD_ERROR.asPredicate());
  }

  public boolean isOutput(Statement.Print print) {
    return print.destination() == null
        || texts.isConstant(print.destination().name(), "/dev/stdout"::equals);
  }
}
