package io.mrawk.check.job;

import io.mrawk.check.analysis.CheckedScript;
import io.mrawk.check.analysis.RecordPath;
import io.mrawk.check.analysis.ScriptVariable;
import io.mrawk.check.analysis.SplitConstants;
import io.mrawk.check.analysis.VariableUse;
import io.mrawk.check.rule.ScriptRule;
import io.mrawk.job.Phase;
import io.mrawk.jvm.Lists;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Expression.Element;
import io.mrawk.syntax.Rule;
import io.mrawk.syntax.Span;
import io.mrawk.syntax.Statement;
import io.mrawk.syntax.SyntaxNode;
import io.mrawk.syntax.Tree;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A mapper that skips its first record, which is a header in only one split of each file. */
public final class HeaderSkip extends ScriptRule {
  private static final String CODE = "AWK3007";

  /** A record that is past any header. A test of a higher number is a cap, or marks progress. */
  private static final double LATER = 99.5;

  private static final int MOST_ASSUMED_TESTS = 16;

  /** The globals that later records write. */
  private final Set<ScriptVariable> running = new HashSet<>();

  @Override
  protected void check() {
    List<Rule> rules = subject.script.rules(Rule.Kind.MAIN);
    if (!subject.plays(Phase.MAP)
        || rules.isEmpty()
        || (subject.job != null && subject.job.readsWholeFiles())) {
      return;
    }
    RecordPath first = new RecordPath(rules, 1, Map.of());
    RecordPath later = new RecordPath(rules, LATER, Map.of());
    // Each statement is followed through its calls, which a generated script has too many for.
    if (Math.max(first.statements.size(), later.statements.size()) > CheckedScript.MOST_STEPS) {
      return;
    }
    later.statements.stream()
        .flatMap(this::writes)
        .map(VariableUse::variable)
        .filter(variable -> variable.global)
        .forEach(running::add);
    if (!first.tests.isEmpty()) {
      kindsOfSplit(first, later).stream()
          .flatMap(assumed -> skippingTest(assumed).stream())
          .findFirst()
          .ifPresent(this::reportSkip);
    }
    for (Rule begin : subject.script.rules(Rule.Kind.BEGIN)) {
      List<Statement> rest = Lists.fromFirst(begin.body().statements(), RecordPath::isGetline);
      if (!rest.isEmpty() && rest.stream().noneMatch(each -> keeps(each, rest.get(0)))) {
        reportSkip(rest.get(0));
      }
    }
  }

  /**
   * Results to try for the tests that no record affects, such as those of the file's name: none
   * known, all alike, and each one against the rest. Trying every mixture would take too long.
   */
  private Set<Map<String, Boolean>> kindsOfSplit(RecordPath first, RecordPath later) {
    // A script that asks where its split starts can tell whether its first record is the file's.
    if (find(Element.class).anyMatch(element -> element.text().contains("map_input_start"))) {
      return Set.of(Map.of());
    }
    List<String> tests =
        Stream.concat(first.openTests.stream(), later.openTests.stream())
            .limit(CheckedScript.MOST_STEPS)
            .filter(test -> SplitConstants.include(test, subject))
            .map(Expression::text)
            .distinct()
            .limit(MOST_ASSUMED_TESTS)
            .toList();
    Set<Map<String, Boolean>> kinds = new LinkedHashSet<>();
    kinds.add(Map.of());
    for (boolean usual : new boolean[] {false, true}) {
      // No test has the empty text, so that round makes them all alike.
      for (String odd : Tree.join(List.of(""), tests)) {
        kinds.add(
            tests.stream()
                .collect(Collectors.toMap(test -> test, test -> usual != test.equals(odd))));
      }
    }
    return kinds;
  }

  /** The test that keeps the first record from the work that later ones get, if there is one. */
  private Optional<SyntaxNode> skippingTest(Map<String, Boolean> assumed) {
    List<Rule> rules = subject.script.rules(Rule.Kind.MAIN);
    RecordPath first = new RecordPath(rules, 1, assumed);
    RecordPath later = new RecordPath(rules, LATER, assumed);
    Set<Span> shared = first.statements.stream().map(Statement::span).collect(Collectors.toSet());
    if (first.tests.isEmpty()
        || later.statements.stream()
            .noneMatch(each -> !shared.contains(each.span()) && works(each))) {
      return Optional.empty();
    }
    SyntaxNode test = first.tests.get(0);
    return first.statements.stream().anyMatch(each -> keeps(each, test))
        ? Optional.empty()
        : Optional.of(test);
  }

  private Stream<VariableUse> writes(Statement statement) {
    return usesReached(statement)
        .filter(use -> use.writes() || use.action() == VariableUse.Action.TOUCH);
  }

  /** Whether a statement prints or computes. Setting a flag to a constant does not count. */
  private boolean works(Statement statement) {
    return reached(statement, Statement.Print.class).findAny().isPresent()
        || !writes(statement).allMatch(HeaderSkip::setsFlag);
  }

  private static boolean setsFlag(VariableUse write) {
    return !(write.whole() instanceof Element)
        && write.value() != null
        && write.value().isLiteral();
  }

  /**
   * Whether a statement prints the first record, or puts it where later records go too. Cutting a
   * record up before the test does neither, and nor does noting a header's names.
   */
  private boolean keeps(Statement statement, SyntaxNode test) {
    boolean prints =
        reached(statement, Statement.Print.class)
            .filter(subject::isOutput)
            .map(Statement.Print::arguments)
            .anyMatch(all -> all.isEmpty() || !all.stream().allMatch(Expression::isLiteral));
    boolean usesRecord =
        reached(statement, Expression.Field.class).findAny().isPresent()
            || reached(statement, Expression.Variable.class).count() > 1
            || RecordPath.isGetline(statement);
    return prints
        || (usesRecord
            && writes(statement)
                .filter(write -> running.contains(write.variable()) || isBaseline(write))
                .anyMatch(write -> lasts(write, test)));
  }

  /** One field of the first record that is kept to measure the others by. */
  private static boolean isBaseline(VariableUse write) {
    return write.action() == VariableUse.Action.ASSIGN
        && !(write.whole() instanceof Element)
        && Objects.requireNonNull(write.value()).fieldNumber() > 0;
  }

  /** Whether a later record can see what is written. */
  private boolean lasts(VariableUse write, SyntaxNode test) {
    boolean anyReadSees =
        write.action() == VariableUse.Action.COUNT
            || write.whole() instanceof Element
            || write.span().start() >= test.span().start();
    return write.variable().uses.stream()
        .filter(use -> use.reads() && !use.setBefore())
        .anyMatch(
            read ->
                anyReadSees || (read.function() == null && subject.comesAfter(write, read.span())));
  }

  private void reportSkip(SyntaxNode test) {
    String help = "recognise the header by its content, as in '$1 != \"id\"', or use --header";
    warn(
        test, CODE, "this drops the first record of every split, not just the file's header", help);
  }
}
