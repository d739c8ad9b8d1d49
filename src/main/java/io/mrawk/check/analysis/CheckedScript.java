package io.mrawk.check.analysis;

import io.mrawk.analysis.ScriptFacts;
import io.mrawk.check.input.CheckOptions;
import io.mrawk.check.input.Directives;
import io.mrawk.check.input.JobCommandLine;
import io.mrawk.check.input.KeyLayout;
import io.mrawk.function.Builtin;
import io.mrawk.job.Phase;
import io.mrawk.job.StreamingJob;
import io.mrawk.runtime.Option;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.FunctionDefinition;
import io.mrawk.syntax.Redirect;
import io.mrawk.syntax.Rule;
import io.mrawk.syntax.Script;
import io.mrawk.syntax.Span;
import io.mrawk.syntax.Statement;
import io.mrawk.syntax.SyntaxNode;
import io.mrawk.syntax.Tree;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A script without syntax errors, and what the rules share in knowing about it. */
public final class CheckedScript {
  /** The most steps that one search takes, which keeps a generated script's check linear. */
  public static final int MOST_STEPS = 300;

  private static final Pattern STANDARD_ERROR = Pattern.compile("(/dev/stderr|/fd/2|>\\s*&2)\\s*$");

  public final ScriptFacts facts;
  public final Script script;
  public final CheckOptions options;
  public final Directives directives;
  public final ScriptVariables variables;
  public final ConstantTexts texts;
  public final List<TestedCondition> conditions;

  /** The values of the variables that the command line sets. */
  public final Map<String, String> given;

  /** Null unless the script was found on a job's command line. */
  public final @Nullable JobCommandLine job;

  public final KeyLayout keys;

  private final List<SyntaxNode> nodes;
  private final Surroundings outside;
  private @Nullable List<Surroundings.Provided> elsewhere;

  public CheckedScript(
      ScriptFacts facts, CheckOptions options, Directives directives, Surroundings outside) {
    this.facts = facts;
    this.options = options;
    this.directives = directives;
    this.outside = outside;
    script = facts.parsed().script();
    nodes = Tree.nodes(script.parts());
    job = outside.job();
    keys = job == null ? KeyLayout.DEFAULT : job.keys();
    given = new HashMap<>(options.command().variables());
    if (options.command().has(Option.CSV_OUTPUT)) {
      given.put("OFS", StreamingJob.rowDelimiter(options.command()));
    }
    variables = new ScriptVariables(script);
    texts = new ConstantTexts(variables, facts, given);
    conditions = TestedCondition.among(nodes);
  }

  /** The script's nodes of one kind, parents before children. */
  public <T> Stream<T> find(Class<T> kind) {
    return nodes.stream().filter(kind::isInstance).map(kind::cast);
  }

  public <T> List<T> all(Class<T> kind) {
    return find(kind).toList();
  }

  /**
   * Where a value may have come from. A variable stands for itself where the search ends, as when
   * it is never set. A getline, or a call of sub or split, stands for what it leaves behind.
   */
  public Stream<Expression> origins(Expression value) {
    return new ValueOrigins(variables, facts, value).found.stream();
  }

  /** The numbers of the fields that a value may be a copy of, with 0 for the record. */
  public List<Integer> fieldsBehind(Expression value) {
    return origins(value)
        .map(origin -> CodeForms.core(origin).fieldNumber())
        .filter(number -> number >= 0)
        .distinct()
        .toList();
  }

  /** The highest field that the script names by a constant, or 0. */
  public int highestField() {
    return find(Expression.class).mapToInt(Expression::fieldNumber).reduce(0, Math::max);
  }

  /** Whether the script has any of these roles in a job. */
  public boolean plays(Phase... roles) {
    return Stream.of(roles)
        .anyMatch(
            role -> options.role() == role || (job == null && directives.roles.contains(role)));
  }

  public boolean runsWith(Option option) {
    return options.command().has(option);
  }

  /** Whether no other file adds to it. A file with no rules is a library for some other script. */
  public boolean isWholeProgram() {
    return job != null || (options.standalone() && !script.rules().isEmpty());
  }

  /** A task of the job that the script belongs to, if it is awk. */
  public Optional<CheckedScript> task(Phase role) {
    return Optional.ofNullable(outside.tasks().get(role));
  }

  /** What the project's other files provide. The first call reads them. */
  public Stream<Surroundings.Provided> elsewhere() {
    if (elsewhere == null) {
      elsewhere = isWholeProgram() ? List.of() : outside.otherFiles().get();
    }
    return elsewhere.stream();
  }

  /** Whether the script or its command line gives a global variable a value. */
  public boolean sets(String name) {
    return given.containsKey(name) || !variables.writesTo(name).isEmpty();
  }

  /** The calls of one of awk's own functions. */
  public Stream<Expression> callsOf(Builtin function) {
    return find(Expression.class).filter(call -> call.isCallOf(function));
  }

  /** The parameter that receives a variable that is passed to one of the script's functions. */
  public Optional<ScriptVariable> receiver(VariableUse use) {
    if (use.action() != VariableUse.Action.PASS || !(use.value() instanceof Expression.Call call)) {
      return Optional.empty();
    }
    int index =
        call.arguments().stream().map(Expression::span).toList().indexOf(use.whole().span());
    return Optional.ofNullable(facts.functionCalledBy(call))
        .filter(callee -> index < callee.parameters().size())
        .map(callee -> variables.parameter(callee, index));
  }

  /** Whether a mention is written after a place, or in a function that is called from there on. */
  public boolean comesAfter(VariableUse use, Span place) {
    FunctionDefinition function = use.function();
    return (function == null || function.span().encloses(place))
        ? use.span().start() >= place.end()
        : facts.callsOf(function.name().text()).stream()
            .anyMatch(call -> call.span().start() >= place.start());
  }

  /** Each file or command that a getline reads. */
  public Stream<Redirect> sources() {
    return find(Expression.Getline.class).map(Expression.Getline::source).filter(Objects::nonNull);
  }

  /** Whether a node lies in a rule of that kind. */
  public boolean isWithin(Rule.Kind kind, SyntaxNode node) {
    return script.rules(kind).stream().anyMatch(rule -> rule.encloses(node));
  }

  /** The statements that write to the script's standard output. */
  public List<Statement.Print> output() {
    return find(Statement.Print.class).filter(this::isOutput).toList();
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
