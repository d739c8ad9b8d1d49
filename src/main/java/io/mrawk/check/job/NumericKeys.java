package io.mrawk.check.job;

import io.mrawk.check.analysis.CheckedScript;
import io.mrawk.check.analysis.CodeForms;
import io.mrawk.check.analysis.KeyTest;
import io.mrawk.check.analysis.PrintedLine;
import io.mrawk.check.rule.ScriptRule;
import io.mrawk.job.Phase;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Relation;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** A reducer that compares keys as numbers whenever both look like one. */
public final class NumericKeys extends ScriptRule {
  private static final String CODE = "AWK3009";

  @Override
  protected void check() {
    if (!subject.plays(Phase.REDUCE, Phase.COMBINE)
        || subject.task(Phase.MAP).filter(NumericKeys::areRuledOutBy).isPresent()) {
      return;
    }
    Set<String> extremes = extremes();
    for (Expression.Comparison comparison : subject.all(Expression.Comparison.class)) {
      KeyTest.of(comparison, subject)
          .filter(test -> mayBeNumber(comparison.left()) && mayBeNumber(comparison.right()))
          .filter(test -> isKey(test.previous(), extremes))
          .ifPresent(this::reportTest);
    }
  }

  /** Whether every key that a mapper prints holds a letter that no number has. */
  private static boolean areRuledOutBy(CheckedScript mapper) {
    List<PrintedLine> lines = PrintedLine.printedBy(mapper);
    return mapper.keys.fields() == 1
        && !lines.isEmpty()
        && lines.size() >= mapper.output().size()
        && lines.stream()
            .map(line -> line.text().split(mapper.keys.separator()).get(0).literal())
            .allMatch(
                key -> key.chars().anyMatch(c -> Character.isLetter(c) && c != 'e' && c != 'E'));
  }

  private boolean mayBeNumber(Expression side) {
    return origins(side).anyMatch(CodeForms::isInput);
  }

  /** The variables that are compared by size, as a running maximum is. */
  private Set<String> extremes() {
    return find(Expression.Comparison.class)
        .filter(test -> test.relation() != Relation.EQUAL && test.relation() != Relation.NOT_EQUAL)
        .flatMap(test -> test.operands().stream())
        .map(side -> side.bare().text())
        .collect(Collectors.toSet());
  }

  /** A variable that holds different fields in turn, or a value's maximum, keeps no key. */
  private boolean isKey(Expression.Variable kept, Set<String> extremes) {
    List<Integer> fields = subject.fieldsBehind(kept);
    return fields.size() <= 1 && (!extremes.contains(kept.name()) || fields.contains(1));
  }

  private void reportTest(KeyTest test) {
    String message =
        "keys that look like numbers are compared as numbers here, which merges 1e3 with 1000, and long ids";
    String repair = test.key().text() + " \"\"";
    String help = "compare them as text: write " + repair;
    warn(test.comparison(), CODE, message, help, test.key().span(), repair);
  }
}
