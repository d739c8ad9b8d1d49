package io.mrawk.check.rule;

import io.mrawk.analysis.ScriptFacts;
import io.mrawk.check.analysis.CodeForms;
import io.mrawk.check.analysis.TestedCondition;
import io.mrawk.function.Builtin;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Expression.Getline;
import io.mrawk.syntax.Expression.Not;
import io.mrawk.syntax.Redirect;
import io.mrawk.syntax.Relation;
import io.mrawk.syntax.Statement;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A loop that takes getline's -1, for a file that cannot be read, as true. */
public final class EndlessGetline extends ScriptRule {
  private static final String CODE = "AWK2006";
  private static final Pattern SYSTEM_FILE =
      Pattern.compile("^/(dev/|proc/|etc/(passwd|group|hosts)$)");

  @Override
  protected void check() {
    for (TestedCondition condition : subject.conditions) {
      if (condition.place() == TestedCondition.Place.LOOP) {
        Expression test = condition.test().bare();
        checkTest(test, againstZero(test, Relation.NOT_EQUAL), "> 0");
      }
    }
    find(Statement.Loop.class)
        .filter(CodeForms::isEndless)
        .flatMap(loop -> loop.body().statements().stream())
        .forEach(this::checkWayOut);
  }

  private void checkWayOut(Statement statement) {
    if (statement instanceof Statement.If choice
        && choice.branches().size() == 1
        && CodeForms.leaves(choice.branches().get(0).body())) {
      Expression test = choice.branches().get(0).condition().bare();
      Expression result =
          test instanceof Not not ? not.operand().bare() : againstZero(test, Relation.EQUAL);
      // A result that is kept may be tested again.
      if (result instanceof Getline && !(test instanceof Getline)) {
        checkTest(test, result, "<= 0");
      }
    }
  }

  private void checkTest(Expression test, Expression result, String bound) {
    String repair = "(" + result.text() + ") " + bound;
    if (result instanceof Expression.Concatenation joined && readsFile(joined.parts().get(0))) {
      warn(
          test,
          CODE,
          "this loop never ends, as the file's name stops before the concatenation",
          "put the whole name in parentheses, as in (getline line < (dir \"/name\")) > 0");
    } else if (readsFile(result) && !isKnownToExist(result)) {
      String message = "this loop never ends if the file cannot be read, as getline then gives -1";
      warn(test, CODE, message, "write " + repair, test.span(), repair);
    }
  }

  /**
   * Whether every system has the file, or the script writes it, is reading it or has asked about
   * it.
   */
  private boolean isKnownToExist(Expression read) {
    Getline getline = read.find(Getline.class).findFirst().orElseThrow();
    Expression file = Objects.requireNonNull(getline.source()).name();
    Set<String> names = new HashSet<>(Set.of(file.bare().text()));
    if (file.bare() instanceof Expression.Variable variable) {
      variables.of(variable).writes().stream()
          .filter(write -> write.value() instanceof Expression.Variable)
          .forEach(copy -> names.add(Objects.requireNonNull(copy.value()).text()));
    }
    Stream<Expression> written = facts.destinations().stream().map(Redirect::name);
    Stream<Expression> probed =
        subject.conditions.stream()
            .filter(each -> each.place() == TestedCondition.Place.BRANCH)
            .map(TestedCondition::test)
            .filter(test -> test.span().end() <= read.span().start())
            .flatMap(test -> test.find(Expression.class))
            .filter(EndlessGetline::mayProbe)
            .flatMap(probe -> probe.find(Expression.class));
    return names.contains("FILENAME")
        || texts.isConstant(file, SYSTEM_FILE.asPredicate())
        || Stream.concat(written, probed).anyMatch(each -> names.contains(each.bare().text()));
  }

  private static boolean mayProbe(Expression expression) {
    return expression instanceof Getline
        || expression instanceof Expression.Call
        || expression.isCallOf(Builtin.SYSTEM);
  }

  /** What a test compares with zero in that way, or else the test itself. */
  private static Expression againstZero(Expression test, Relation relation) {
    if (test instanceof Expression.Comparison comparison && comparison.relation() == relation) {
      if (comparison.right().text().equals("0")) {
        return comparison.left().bare();
      } else if (comparison.left().text().equals("0")) {
        return comparison.right().bare();
      }
    }
    return test;
  }

  private boolean readsFile(Expression expression) {
    return expression instanceof Expression.Assignment assignment
        ? readsFile(assignment.value().bare())
        : expression instanceof Getline getline
            && getline.source() != null
            && getline.source().kind() == Redirect.Kind.FILE
            && !texts.isConstant(getline.source().name(), ScriptFacts::isStandardInput);
  }
}
