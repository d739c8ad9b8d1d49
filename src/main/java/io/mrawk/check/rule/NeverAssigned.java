package io.mrawk.check.rule;

import io.mrawk.analysis.SpecialVariable;
import io.mrawk.check.analysis.CheckedScript;
import io.mrawk.check.analysis.ScriptVariable;
import io.mrawk.check.analysis.Spelling;
import io.mrawk.check.analysis.SyntaxNodes;
import io.mrawk.check.analysis.TestedCondition;
import io.mrawk.check.analysis.VariableUse;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Expression.Arithmetic;
import io.mrawk.syntax.Expression.Call;
import io.mrawk.syntax.Expression.Comparison;
import io.mrawk.syntax.Expression.Field;
import io.mrawk.syntax.Operator;
import io.mrawk.syntax.Problem;
import io.mrawk.syntax.Tree;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A global variable that is read, and that nothing sets. */
public final class NeverAssigned implements ScriptRule {
  private static final String CODE = "AWK2001";
  private static final Pattern USAGE_NOTE = Pattern.compile("(?:-v|\\s)\\s*['\"]?([\\w:]+)=");
  private static final Pattern USAGE = Pattern.compile("(?i)-v|awk |usage");

  /** Other languages' constants and a kept key, which no command line sets. */
  private static final Pattern NO_SETTING =
      Pattern.compile("(?i)null|nil|none|true|false|prev\\w*");

  @Override
  public void check(CheckedScript subject, Consumer<Problem> report) {
    if (subject.facts.sees(SpecialVariable.SYMTAB)) {
      return;
    }
    Map<String, String> spelt = new LinkedHashMap<>();
    List<ScriptVariable> unset = new ArrayList<>();
    for (ScriptVariable variable : subject.variables.all()) {
      Optional<VariableUse> write =
          variable.global ? firstWrite(subject, variable, new HashSet<>()) : Optional.empty();
      if (write.isPresent()) {
        spelt.put(variable.name, ", assigned on line " + write.get().span().line());
      } else if (variable.global
          && !variable.isSpecial()
          && !isSuppliedFromOutside(subject, variable)) {
        unset.add(variable);
      }
    }
    subject.options.variables().keySet().forEach(name -> spelt.putIfAbsent(name, ", set by -v"));
    Predicate<ScriptVariable> expected = expectedFromOutside(subject);
    int searches = 0;
    for (ScriptVariable variable : unset) {
      Optional<VariableUse> read = variable.uses.stream().filter(VariableUse::reads).findFirst();
      if (read.isPresent()) {
        Map<String, String> parameters = parametersAround(read.get());
        Optional<String> meant =
            ++searches > Spelling.MOST_SEARCHES
                ? Optional.empty()
                : Spelling.nearest(variable.name, parameters.keySet())
                    .or(() -> Spelling.nearest(variable.name, spelt.keySet()))
                    .or(() -> specialMeant(variable.name));
        if (meant.isPresent() || !expected.test(variable)) {
          String origin =
              meant
                  .map(name -> parameters.getOrDefault(name, spelt.getOrDefault(name, "")))
                  .orElse("");
          report.accept(problem(read.get(), meant, origin));
        }
      }
    }
  }

  /** An ordinary word is often a letter away from one of these, as "list" is from LINT. */
  private static Optional<String> specialMeant(String name) {
    List<String> names = Stream.of(SpecialVariable.values()).map(SpecialVariable::name).toList();
    return name.equals(name.toUpperCase(Locale.ROOT))
        ? Spelling.nearest(name, names)
        : Spelling.nearest(name, names, 0);
  }

  private static Map<String, String> parametersAround(VariableUse use) {
    Map<String, String> parameters = new LinkedHashMap<>();
    if (use.function() != null) {
      use.function().parameters().forEach(name -> parameters.put(name.text(), ", a parameter"));
    }
    return parameters;
  }

  /** A function sets an array that it is passed if it writes to it, or is not the script's own. */
  private static Optional<VariableUse> firstWrite(
      CheckedScript subject, ScriptVariable variable, Set<ScriptVariable> seen) {
    boolean top = seen.isEmpty();
    if (!seen.add(variable)) {
      return Optional.empty();
    }
    return variable.uses.stream()
        .filter(
            use ->
                use.action() == VariableUse.Action.PASS
                    ? subject
                        .receiver(use)
                        .map(inner -> firstWrite(subject, inner, seen).isPresent())
                        .orElse(true)
                    : fills(use) && (top || use.shape() == VariableUse.Shape.ARRAY))
        .findFirst();
  }

  /** Naming an element creates it, which is a known way to build a set. */
  private static boolean fills(VariableUse use) {
    return use.writes() || use.action() == VariableUse.Action.TOUCH;
  }

  private static boolean isSuppliedFromOutside(CheckedScript subject, ScriptVariable variable) {
    return subject.options.variables().containsKey(variable.name)
        || subject.directives.isExternal(variable.name)
        || subject.script.loads(variable.name)
        || subject.calls.function(variable.name).isPresent()
        || variable.name.equals("_")
        || variable.has(VariableUse.Action.INSPECT);
  }

  /** Without a job's command line, -v cannot be ruled out, so the script's own signs must do. */
  private static Predicate<ScriptVariable> expectedFromOutside(CheckedScript subject) {
    if (subject.job != null) {
      // A variable that is tested for truth is a switch, and leaving it unset turns it off.
      return subject.variablesAmong(subject.conditions.stream().map(TestedCondition::test))
          ::contains;
    }
    Set<ScriptVariable> settings = settings(subject);
    Set<String> documented =
        subject.facts.parsed().comments().stream()
            .filter(comment -> USAGE.matcher(comment.text()).find())
            .flatMap(comment -> USAGE_NOTE.matcher(comment.text()).results())
            .map(match -> match.group(1))
            .collect(Collectors.toSet());
    boolean fragment =
        subject.script.rules().isEmpty()
            || subject.nodes.of(Call.class).stream()
                .map(call -> call.function().text())
                .anyMatch(
                    name -> subject.calls.function(name).isEmpty() && !subject.script.loads(name));
    return variable ->
        fragment || settings.contains(variable) || documented.contains(variable.name);
  }

  /** The variables that are tested, compared or used as a field's number, except a mean's count. */
  private static Set<ScriptVariable> settings(CheckedScript subject) {
    SyntaxNodes nodes = subject.nodes;
    Set<ScriptVariable> settings =
        new HashSet<>(
            subject.variablesAmong(
                Stream.of(
                        subject.conditions.stream().map(TestedCondition::test),
                        nodes.of(Comparison.class).stream()
                            .flatMap(test -> Tree.operands(test).stream()),
                        nodes.of(Expression.Match.class).stream().map(Expression.Match::regex),
                        nodes.of(Field.class).stream().map(Field::index))
                    .flatMap(part -> part)));
    settings.removeAll(
        subject.variablesAmong(
            nodes.of(Arithmetic.class).stream()
                .filter(
                    each ->
                        each.operator() == Operator.DIVIDE
                            && each.left() instanceof Expression.Variable)
                .map(Arithmetic::right)));
    settings.removeIf(variable -> NO_SETTING.matcher(variable.name).matches());
    return settings;
  }

  private static Problem problem(VariableUse read, Optional<String> meant, String origin) {
    String name = read.node().name();
    String help =
        meant
            .map(word -> "did you mean '" + word + "'" + origin + "?")
            .orElse("assign it; if -v does, add the comment '# mrawk: external " + name + "'");
    Problem problem =
        Problem.warning(read.span(), CODE, "'" + name + "' is read but never assigned", help);
    return meant.map(word -> problem.withFix(read.span(), word)).orElse(problem);
  }
}
