package io.mrawk.check.job;

import io.mrawk.analysis.ScriptFacts;
import io.mrawk.check.analysis.SyntaxNodes;
import io.mrawk.check.analysis.ValueOrigins;
import io.mrawk.check.rule.ScriptRule;
import io.mrawk.function.Builtin;
import io.mrawk.job.Phase;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Expression.Comparison;
import io.mrawk.syntax.Expression.StringLiteral;
import io.mrawk.syntax.Statement;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A task that tries to tell its input files apart as awk does, though it reads one nameless stream.
 */
public final class InputFileName extends ScriptRule {
  private static final String CODE = "AWK3015";
  private static final String ALWAYS_DASH =
      "FILENAME is always \"-\" in a task, so this test cannot tell files apart";
  private static final String HELP =
      "a mapper finds its file's name in ENVIRON[\"mapreduce_map_input_file\"]";

  @Override
  protected void check() {
    Phase role = subject.options.role();
    if (role == null || subject.task(role).filter(task -> !task.mayReadFiles()).isEmpty()) {
      return;
    }
    for (Comparison test : subject.nodes.of(Comparison.class)) {
      Set<String> sides =
          test.operands().stream().map(side -> side.bare().text()).collect(Collectors.toSet());
      if (sides.equals(Set.of("FNR", "NR"))) {
        warn(test.span(), CODE, "NR always equals FNR in a task, which has one input", HELP);
      }
    }
    if (subject.variables.global("FILENAME").isEmpty()
        || subject.sets("FILENAME")
        || asksHadoop()) {
      return;
    }
    Stream.concat(
            subject.nodes.stream(Expression.class)
                .filter(InputFileName::isTest)
                .flatMap(this::tested),
            subject.nodes.stream(Statement.Switch.class).map(Statement.Switch::subject))
        .filter(this::comesFromFileName)
        .findFirst()
        .ifPresent(value -> warn(value.span(), CODE, ALWAYS_DASH, HELP));
  }

  /** Such a script keeps FILENAME for runs outside Hadoop. */
  private boolean asksHadoop() {
    return subject.nodes.stream(StringLiteral.class)
        .anyMatch(text -> text.value().toString().endsWith("map_input_file"));
  }

  private static boolean isTest(Expression expression) {
    return expression instanceof Comparison
        || expression instanceof Expression.Match
        || expression.isCallOf(Builtin.INDEX, Builtin.MATCH);
  }

  /** The operands of a test, or none if it compares with "-", as its author then expects that. */
  private Stream<Expression> tested(Expression test) {
    List<Expression> sides = test.operands();
    boolean expectsStandardInput =
        sides.stream()
            .flatMap(side -> subject.texts.constant(side).stream())
            .anyMatch(text -> text.isEmpty() || ScriptFacts.isStandardInput(text));
    return expectsStandardInput
        ? Stream.empty()
        : sides.stream().filter(side -> !isTest(side.bare()));
  }

  private boolean comesFromFileName(Expression value) {
    return ValueOrigins.of(value, subject).stream()
        .filter(origin -> !(origin instanceof Expression.Concatenation))
        .flatMap(origin -> SyntaxNodes.in(origin).stream(Expression.Variable.class))
        .anyMatch(variable -> variable.name().equals("FILENAME"));
  }
}
