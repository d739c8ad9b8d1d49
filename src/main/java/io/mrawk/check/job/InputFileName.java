package io.mrawk.check.job;

import io.mrawk.analysis.ScriptFacts;
import io.mrawk.analysis.SpecialVariable;
import io.mrawk.check.analysis.CodeForms;
import io.mrawk.check.rule.ScriptRule;
import io.mrawk.function.Builtin;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Statement;
import java.util.List;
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
    if (subject.job == null
        || subject.options.role() == null
        || facts.sees(SpecialVariable.ARGV)
        || !subject.options.command().fileOperands().stream()
            .allMatch(ScriptFacts::isStandardInput)) {
      return;
    }
    for (Expression.Comparison test : subject.all(Expression.Comparison.class)) {
      if (CodeForms.testsFirstFile(test)) {
        warn(test, CODE, "NR always equals FNR in a task, which has one input", HELP);
      }
    }
    if (!facts.sees(SpecialVariable.FILENAME) || subject.sets("FILENAME") || asksHadoop()) {
      return;
    }
    Stream.concat(
            find(Expression.class).filter(InputFileName::isTest).flatMap(this::tested),
            find(Statement.Switch.class).map(Statement.Switch::subject))
        .filter(this::comesFromFileName)
        .findFirst()
        .ifPresent(value -> warn(value, CODE, ALWAYS_DASH, HELP));
  }

  /** Such a script keeps FILENAME for runs outside Hadoop. */
  private boolean asksHadoop() {
    return find(Expression.StringLiteral.class)
        .anyMatch(text -> text.value().toString().endsWith("map_input_file"));
  }

  private static boolean isTest(Expression expression) {
    return expression instanceof Expression.Comparison
        || expression instanceof Expression.Match
        || expression.isCallOf(Builtin.INDEX, Builtin.MATCH);
  }

  /** The operands of a test, or none if it compares with "-", as its author then expects that. */
  private Stream<Expression> tested(Expression test) {
    List<Expression> sides = test.operands();
    boolean expectsStandardInput =
        sides.stream()
            .flatMap(side -> texts.constant(side).stream())
            .anyMatch(text -> text.isEmpty() || ScriptFacts.isStandardInput(text));
    return expectsStandardInput
        ? Stream.empty()
        : sides.stream().filter(side -> !isTest(side.bare()));
  }

  private boolean comesFromFileName(Expression value) {
    return origins(value)
        .filter(origin -> !(origin instanceof Expression.Concatenation))
        .flatMap(origin -> origin.find(Expression.Variable.class))
        .anyMatch(variable -> variable.name().equals("FILENAME"));
  }
}
