package io.mrawk.check.job;

import io.mrawk.analysis.ScriptFacts;
import io.mrawk.check.analysis.CheckedScript;
import io.mrawk.check.analysis.SyntaxNodes;
import io.mrawk.check.analysis.ValueOrigins;
import io.mrawk.check.rule.ScriptRule;
import io.mrawk.function.Builtin;
import io.mrawk.job.Phase;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Expression.BuiltinCall;
import io.mrawk.syntax.Expression.Comparison;
import io.mrawk.syntax.Expression.StringLiteral;
import io.mrawk.syntax.Problem;
import io.mrawk.syntax.Statement;
import io.mrawk.syntax.Tree;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * A task that tries to tell its input files apart as awk does, though it reads one nameless stream.
 */
public final class InputFileName implements ScriptRule {
  private static final String CODE = "AWK3015";
  private static final String HELP =
      "a mapper finds its file's name in ENVIRON[\"mapreduce_map_input_file\"]";

  @Override
  public void check(CheckedScript subject, Consumer<Problem> report) {
    Phase role = subject.options.role();
    if (role == null || AwkTask.of(role, subject).filter(task -> !task.mayReadFiles()).isEmpty()) {
      return;
    }
    for (Comparison test : subject.nodes.of(Comparison.class)) {
      if (test.operands().stream()
          .map(side -> Tree.bare(side).span().text())
          .sorted()
          .toList()
          .equals(List.of("FNR", "NR"))) {
        report.accept(
            Problem.warning(
                test.span(), CODE, "NR always equals FNR in a task, which has one input", HELP));
      }
    }
    if (subject.variables.global("FILENAME").isEmpty()
        || subject.sets("FILENAME")
        || asksHadoop(subject)) {
      return;
    }
    Stream.concat(
            subject.nodes.of(Expression.class).stream()
                .filter(InputFileName::isTest)
                .flatMap(test -> tested(test, subject)),
            subject.nodes.of(Statement.Switch.class).stream().map(Statement.Switch::subject))
        .filter(value -> comesFromFileName(value, subject))
        .findFirst()
        .map(
            value ->
                Problem.warning(
                    value.span(),
                    CODE,
                    "FILENAME is always \"-\" in a task, so this test cannot tell files apart",
                    HELP))
        .ifPresent(report);
  }

  /** Such a script keeps FILENAME for runs outside Hadoop. */
  private static boolean asksHadoop(CheckedScript subject) {
    return subject.nodes.of(StringLiteral.class).stream()
        .anyMatch(text -> text.value().toString().endsWith("map_input_file"));
  }

  private static boolean isTest(Expression expression) {
    return expression instanceof Comparison
        || expression instanceof Expression.Match
        || (expression instanceof BuiltinCall call
            && (call.function() == Builtin.INDEX || call.function() == Builtin.MATCH));
  }

  /** The operands of a test, or none if it compares with "-", as its author then expects that. */
  private static Stream<Expression> tested(Expression test, CheckedScript subject) {
    List<Expression> sides = test.operands();
    boolean expectsStandardInput =
        sides.stream()
            .flatMap(side -> subject.texts.constant(side).stream())
            .anyMatch(text -> text.isEmpty() || ScriptFacts.isStandardInput(text));
    return expectsStandardInput
        ? Stream.empty()
        : sides.stream().filter(side -> !isTest(Tree.bare(side)));
  }

  private static boolean comesFromFileName(Expression value, CheckedScript subject) {
    return ValueOrigins.of(value, subject).stream()
        .filter(origin -> !(origin instanceof Expression.Concatenation))
        .flatMap(origin -> SyntaxNodes.in(origin).of(Expression.Variable.class).stream())
        .anyMatch(variable -> variable.name().equals("FILENAME"));
  }
}
