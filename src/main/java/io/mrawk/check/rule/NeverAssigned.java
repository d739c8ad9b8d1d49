package io.mrawk.check.rule;

import io.mrawk.analysis.SpecialVariable;
import io.mrawk.check.analysis.ScriptVariable;
import io.mrawk.check.analysis.TestedCondition;
import io.mrawk.check.analysis.VariableUse;
import io.mrawk.check.report.Spelling;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Problem;
import io.mrawk.syntax.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A global variable that is read, and that nothing sets. */
public final class NeverAssigned extends ScriptRule {
  private static final String CODE = "AWK2001";
  private static final Pattern USAGE_NOTE = Pattern.compile("(?:-v|\\s)\\s*['\"]?([\\w:]+)=");
  private static final Pattern USAGE = Pattern.compile("(?i)-v|awk |usage");

  /** Another language's constant and a kept key, which no command line sets. */
  private static final Pattern NO_SETTING = Pattern.compile("true|True|prev(ious)?(_?[kK]ey)?");

  @Override
  protected void check() {
    if (subject.facts.sees(SpecialVariable.SYMTAB)) {
      return;
    }
    Map<String, String> spelt = new LinkedHashMap<>();
    List<ScriptVariable> unset = new ArrayList<>();
    for (ScriptVariable variable : subject.variables.all()) {
      Optional<VariableUse> write =
          variable.global ? firstWrite(variable, new HashSet<>()) : Optional.empty();
      if (write.isPresent()) {
        spelt.put(variable.name, ", assigned on line " + write.get().span().line());
      } else if (variable.global && !variable.isSpecial() && !isSuppliedFromOutside(variable)) {
        unset.add(variable);
      }
    }
    subject.options.variables().keySet().forEach(name -> spelt.putIfAbsent(name, ", set by -v"));
    if (!unset.isEmpty()) {
      reportUnset(unset, spelt);
    }
  }

  /** {@code spelt} says, for each name that has a value, where it gets one. */
  private void reportUnset(List<ScriptVariable> unset, Map<String, String> spelt) {
    Set<ScriptVariable> expected = expectedFromOutside();
    Set<ScriptVariable> noSettings = noSettings();
    int searches = 0;
    for (ScriptVariable variable : unset) {
      Optional<VariableUse> read = variable.uses.stream().filter(VariableUse::reads).findFirst();
      if (read.isEmpty()) {
        continue;
      }
      Map<String, String> known = new LinkedHashMap<>();
      if (++searches <= Spelling.MOST_SEARCHES) {
        known.putAll(parametersAround(read.get()));
        spelt.forEach(known::putIfAbsent);
      }
      Optional<String> slip =
          Spelling.mistyped(variable.name, known.keySet())
              .or(() -> specialMistyped(variable.name))
              .filter(meant -> !isCopiedTo(meant, variable));
      boolean unexplained =
          !expected.contains(variable) && (subject.job != null || noSettings.contains(variable));
      if ((slip.isPresent() || unexplained) && !isProvided(variable)) {
        Optional<String> meant = slip.or(() -> Spelling.nearest(variable.name, known.keySet()));
        report.accept(problem(read.get(), meant, meant.map(known::get).orElse("")));
      }
    }
  }

  /** An ordinary word is often a letter away from one of these, as "list" is from LINT. */
  private static Optional<String> specialMistyped(String name) {
    List<String> names = Stream.of(SpecialVariable.values()).map(SpecialVariable::name).toList();
    return name.matches("(?i)nf|f?nr")
        ? Spelling.nearest(name, names, 0)
        : Spelling.mistyped(name, names);
  }

  /** In {@code count = cnt} or {@code NF = nf} the second name is chosen to be near the first. */
  private boolean isCopiedTo(String meant, ScriptVariable variable) {
    return subject.variables.writesTo(meant).stream()
        .flatMap(write -> Stream.ofNullable(write.value()))
        .anyMatch(
            value ->
                value.bare() instanceof Expression.Variable copied
                    && copied.name().equals(variable.name));
  }

  private static Map<String, String> parametersAround(VariableUse use) {
    Map<String, String> parameters = new LinkedHashMap<>();
    if (use.function() != null) {
      use.function().parameters().forEach(name -> parameters.put(name.text(), ", a parameter"));
    }
    return parameters;
  }

  /** A function sets an array that it is passed if it writes to it, or is not the script's own. */
  private Optional<VariableUse> firstWrite(ScriptVariable variable, Set<ScriptVariable> seen) {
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
                        .map(inner -> firstWrite(inner, seen).isPresent())
                        .orElse(true)
                    : fills(use) && (top || use.shape() == VariableUse.Shape.ARRAY))
        .findFirst();
  }

  /** Naming an element creates it, which is a known way to build a set. */
  private static boolean fills(VariableUse use) {
    return use.writes() || use.action() == VariableUse.Action.TOUCH;
  }

  private boolean isSuppliedFromOutside(ScriptVariable variable) {
    return subject.options.variables().containsKey(variable.name)
        || subject.directives.isExternal(variable.name)
        || subject.script.loads(variable.name)
        || subject.facts.functions().containsKey(variable.name)
        || variable.name.equals("_")
        || variable.has(VariableUse.Action.INSPECT);
  }

  /** By another file of the project, or by a command line that a comment shows. */
  private boolean isProvided(ScriptVariable variable) {
    return subject.job == null
        && (subject.facts.parsed().comments().stream()
                .filter(comment -> USAGE.matcher(comment.text()).find())
                .flatMap(comment -> USAGE_NOTE.matcher(comment.text()).results())
                .anyMatch(match -> match.group(1).equals(variable.name))
            || subject.elsewhere().variables().contains(variable.name));
  }

  /** A variable that is tested for truth is a switch, and leaving it unset turns it off. */
  private Set<ScriptVariable> expectedFromOutside() {
    Set<ScriptVariable> switches =
        variablesAmong(subject.conditions.stream().map(TestedCondition::test));
    switches.removeIf(variable -> variable.name.equalsIgnoreCase("true"));
    return switches;
  }

  /**
   * The variables that -v cannot explain: arrays, a few telling names, and a word that starts a
   * statement, as in {@code del a[k]}. What only a library's functions read is its user's to set.
   */
  private Set<ScriptVariable> noSettings() {
    Set<ScriptVariable> found =
        variablesAmong(
            subject.nodes.stream(Statement.Evaluate.class)
                .map(Statement.Evaluate::expression)
                .filter(Expression.Concatenation.class::isInstance)
                .map(joined -> joined.operands().get(0)));
    for (Expression.Variable mention :
        subject.calls.reachedByRules(subject.script, Expression.Variable.class)) {
      VariableUse use = subject.variables.useAt(mention);
      if (use.shape() == VariableUse.Shape.ARRAY || NO_SETTING.matcher(mention.name()).matches()) {
        found.add(use.variable());
      }
    }
    // Deleting a name is how a script makes an empty array.
    found.removeIf(variable -> variable.has(VariableUse.Action.DELETE));
    return found;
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

  /** The variables of those expressions that are nothing but a variable. */
  private Set<ScriptVariable> variablesAmong(Stream<Expression> expressions) {
    return expressions
        .map(Expression::bare)
        .filter(Expression.Variable.class::isInstance)
        .map(mention -> subject.variables.of((Expression.Variable) mention))
        .collect(Collectors.toCollection(HashSet::new));
  }
}
