package io.mrawk.check.job;

import io.mrawk.check.analysis.CheckedScript;
import io.mrawk.check.analysis.KeyTest;
import io.mrawk.check.analysis.PrintedLine;
import io.mrawk.check.analysis.ValueOrigins;
import io.mrawk.check.rule.ScriptRule;
import io.mrawk.job.Phase;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Expression.Comparison;
import io.mrawk.syntax.Problem;
import io.mrawk.syntax.Relation;
import io.mrawk.syntax.Span;
import io.mrawk.syntax.Tree;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** A reducer that compares keys as numbers whenever both look like one. */
public final class NumericKeys implements ScriptRule {
  private static final String CODE = "AWK3009";

  @Override
  public void check(CheckedScript subject, Consumer<Problem> report) {
    if (!subject.plays(Phase.REDUCE) && !subject.plays(Phase.COMBINE)) {
      return;
    }
    if (AwkTask.of(Phase.MAP, subject)
        .filter(mapper -> areRuledOutBy(mapper.script()))
        .isPresent()) {
      return;
    }
    Set<String> extremes = extremes(subject);
    for (Comparison comparison : subject.nodes.of(Comparison.class)) {
      KeyTest.of(comparison, subject)
          .filter(
              test ->
                  mayBeNumber(comparison.left(), subject)
                      && mayBeNumber(comparison.right(), subject))
          .filter(
              test ->
                  isKey(
                      ValueOrigins.fields(test.previous(), subject),
                      extremes.contains(test.previous().name())))
          .map(NumericKeys::problem)
          .ifPresent(report);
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

  private static boolean mayBeNumber(Expression side, CheckedScript subject) {
    return ValueOrigins.of(side, subject).stream().anyMatch(KeyTest::isInput);
  }

  /** The variables that are compared by size, as a running maximum is. */
  private static Set<String> extremes(CheckedScript subject) {
    return subject.nodes.of(Comparison.class).stream()
        .filter(test -> test.relation() != Relation.EQUAL && test.relation() != Relation.NOT_EQUAL)
        .flatMap(test -> test.operands().stream())
        .map(side -> Tree.bare(side).span().text())
        .collect(Collectors.toSet());
  }

  /** A variable that holds different fields in turn, or a value's maximum, keeps no key. */
  private static boolean isKey(Set<Integer> fields, boolean extreme) {
    return fields.size() <= 1 && (!extreme || fields.contains(1));
  }

  private static Problem problem(KeyTest test) {
    Span key = test.key().span();
    String repair = key.text() + " \"\"";
    return Problem.warning(
            test.comparison().span(),
            CODE,
            "keys that look like numbers are compared as numbers here, which merges 1e3 with 1000, and long ids",
            "compare them as text: write " + repair)
        .withFix(key, repair);
  }
}
