package io.mrawk.check.rule;

import io.mrawk.analysis.SpecialVariable;
import io.mrawk.check.analysis.ScriptVariable;
import io.mrawk.check.analysis.TestedCondition;
import io.mrawk.check.analysis.VariableUse;
import io.mrawk.check.report.Spelling;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Statement;
import io.mrawk.syntax.SyntaxNode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A global variable that is read, and that nothing sets. */
public final class NeverAssigned extends ScriptRule {
  private static final String CODE = "AWK2001";
  private static final Pattern USAGE_NOTE = Pattern.compile("(?:-v|\\s)\\s*['\"]?([\\w:]+)=");
  private static final Pattern USAGE = Pattern.compile("(?i)-v|awk |usage");

  /** Another language's constant and a kept key, which no command line sets. */
  private static final Pattern NO_SETTING = Pattern.compile("true|True|prev(ious)?(_?[kK]ey)?");

  @Override
  protected void check() {
    if (facts.sees(SpecialVariable.SYMTAB)) {
      return;
    }
    Map<String, String> spelt = new LinkedHashMap<>();
    List<ScriptVariable> unset = new ArrayList<>();
    for (ScriptVariable variable : variables.all) {
      Optional<VariableUse> write =
          variable.global ? firstWrite(variable, new HashSet<>()) : Optional.empty();
      if (write.isPresent()) {
        spelt.put(variable.name, ", assigned on line " + write.get().span().line());
      } else if (variable.global && !variable.isSpecial() && !isSuppliedFromOutside(variable)) {
        unset.add(variable);
      }
    }
    subject.given.keySet().forEach(name -> spelt.putIfAbsent(name, ", set by -v"));
    if (!unset.isEmpty()) {
      reportUnset(unset, spelt);
    }
  }

  /** {@code spelt} says, for each name that has a value, where it gets one. */
  private void reportUnset(List<ScriptVariable> unset, Map<String, String> spelt) {
    Set<ScriptVariable> expected = switches();
    Set<ScriptVariable> noSettings = noSettings();
    int searches = 0;
    for (ScriptVariable variable : unset) {
      Optional<VariableUse> read = variable.uses.stream().filter(VariableUse::reads).findFirst();
      if (read.isEmpty()) {
        continue;
      }
      Map<String, String> known = new LinkedHashMap<>();
      if (++searches <= Spelling.MOST_SEARCHES) {
        Stream.ofNullable(read.get().function())
            .flatMap(function -> function.parameterNames().stream())
            .forEach(name -> known.put(name, ", a parameter"));
        spelt.forEach(known::putIfAbsent);
      }
      Optional<String> slip =
          Spelling.mistyped(variable.name, known.keySet())
              .or(() -> specialMistyped(variable.name))
              .filter(meant -> !isCopiedTo(meant, variable));
      boolean unexplained =
          !expected.contains(variable)
              && (subject.isWholeProgram() || noSettings.contains(variable));
      if ((slip.isPresent() || unexplained) && !isProvided(variable)) {
        Optional<String> meant = slip.or(() -> Spelling.nearest(variable.name, known.keySet()));
        reportRead(read.get().node(), meant.orElse(null), known);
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
    return variables.writesTo(meant).stream()
        .flatMap(write -> Stream.ofNullable(write.value()))
        .anyMatch(value -> value.isVariable(variable.name));
  }

  /** A function sets an array that it is passed if it writes to it, or is not the script's own. */
  private Optional<VariableUse> firstWrite(ScriptVariable variable, Set<ScriptVariable> seen) {
    if (!seen.add(variable)) {
      return Optional.empty();
    }
    for (VariableUse use : variable.uses) {
      boolean fills =
          use.action() == VariableUse.Action.PASS
              ? subject.receiver(use).map(inner -> firstWrite(inner, seen).isPresent()).orElse(true)
              : use.mayFill() && (variable.global || use.shape() == VariableUse.Shape.ARRAY);
      if (fills) {
        return Optional.of(use);
      }
    }
    return Optional.empty();
  }

  private boolean isSuppliedFromOutside(ScriptVariable variable) {
    return subject.given.containsKey(variable.name)
        || subject.directives.external.contains(variable.name)
        || subject.script.loads(variable.name)
        || facts.functions().containsKey(variable.name)
        || variable.name.equals("_")
        || variable.has(VariableUse.Action.INSPECT);
  }

  /** By another file of the project, or by a command line that a comment shows. */
  private boolean isProvided(ScriptVariable variable) {
    return subject.job == null
        && (facts.parsed().comments().stream()
                .filter(comment -> USAGE.matcher(comment.text()).find())
                .flatMap(comment -> USAGE_NOTE.matcher(comment.text()).results())
                .anyMatch(match -> match.group(1).equals(variable.name))
            || subject.elsewhere().anyMatch(file -> file.variables().contains(variable.name)));
  }

  /**
   * The variables that -v cannot explain: arrays, a few telling names, and a word that starts a
   * statement, as in {@code del a[k]}. What only a library's functions read is its user's to set.
   */
  private Set<ScriptVariable> noSettings() {
    Set<ScriptVariable> found = new HashSet<>();
    for (Statement.Evaluate each : subject.all(Statement.Evaluate.class)) {
      if (each.expression() instanceof Expression.Concatenation joined
          && joined.parts().get(0).bare() instanceof Expression.Variable word) {
        found.add(variables.of(word));
      }
    }
    for (SyntaxNode node : facts.reachedFrom(subject.script.rules())) {
      if (node instanceof Expression.Variable mention
          && (variables.useAt(mention).shape() == VariableUse.Shape.ARRAY
              || NO_SETTING.matcher(mention.name()).matches())) {
        found.add(variables.of(mention));
      }
    }
    // Deleting a name is how a script makes an empty array.
    found.removeIf(variable -> variable.has(VariableUse.Action.DELETE));
    return found;
  }

  /** A variable that is tested for truth is a switch, and leaving it unset turns it off. */
  private Set<ScriptVariable> switches() {
    Set<ScriptVariable> switches = new HashSet<>();
    for (TestedCondition condition : subject.conditions) {
      if (condition.test().bare() instanceof Expression.Variable tested
          && !tested.name().equalsIgnoreCase("true")) {
        switches.add(variables.of(tested));
      }
    }
    return switches;
  }

  private void reportRead(
      Expression.Variable read, @Nullable String meant, Map<String, String> known) {
    String message = "'" + read.name() + "' is read but never assigned";
    if (meant == null) {
      String comment = "'# mrawk: external " + read.name() + "'";
      warn(read, CODE, message, "assign it; if -v does, add the comment " + comment);
    } else {
      String help = "did you mean '" + meant + "'" + known.getOrDefault(meant, "") + "?";
      warn(read, CODE, message, help, read.span(), meant);
    }
  }
}
