package io.mrawk.check;

import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Expression.Assignment;
import io.mrawk.syntax.Expression.Comparison;
import io.mrawk.syntax.Expression.Field;
import io.mrawk.syntax.Problem;
import io.mrawk.syntax.Rule;
import io.mrawk.syntax.Statement;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** A mapper that skips its first record, which is a header in only one split of each file. */
final class HeaderSkip implements ScriptRule {
  private static final String CODE = "AWK3007";

  /** Tests of the record's number, with the blanks taken out. */
  private static final Pattern AFTER_FIRST = Pattern.compile("F?NR(>1|>=2|!=1)|(1<|2<=|1!=)F?NR");

  private static final Pattern FIRST = Pattern.compile("F?NR(==1|<2|<=1)|(1==|2>|1>=)F?NR");

  @Override
  public void check(Subject subject, Consumer<Problem> report) {
    if (!subject.plays(Role.MAPPER)) {
      return;
    }
    List<Guard> guards = Guard.ofMainRules(subject);
    // With a rule that takes every record, "NR > 1" only treats the first one differently.
    boolean firstIsUsed = subject.rules(Rule.Kind.MAIN).stream().anyMatch(HeaderSkip::takesAll);
    for (Guard guard : guards) {
      List<Expression> tests = Condition.conjuncts(guard.condition());
      boolean groups = !KeyTest.in(guard.condition(), subject).isEmpty();
      for (Expression test : tests) {
        if (matches(AFTER_FIRST, test)
            ? !firstIsUsed && !groups
            : matches(FIRST, test) && tests.size() == 1 && discards(guard.body())) {
          report.accept(
              Problem.warning(
                  test.span(),
                  CODE,
                  "this drops the first record of every split, not just the file's header",
                  "recognise the header by its content, as in '$1 != \"id\"', or use --header"));
        }
      }
    }
  }

  private static boolean takesAll(Rule rule) {
    return rule.pattern() == null
        && rule.action() != null
        && !rule.action().statements().stream().allMatch(HeaderSkip::isLoneIf);
  }

  private static boolean isLoneIf(Statement statement) {
    return statement instanceof Statement.If choice && choice.otherwise() == null;
  }

  private static boolean matches(Pattern form, Expression test) {
    return test instanceof Comparison
        && form.matcher(test.span().text().replaceAll("[\\s()]", "")).matches();
  }

  /** Keeping a field of the first record, as a running value's start, is not discarding it. */
  private static boolean discards(Statement body) {
    Nodes nodes = Nodes.in(body);
    return UnreachableCode.leaves(body)
        && nodes.of(Statement.Exit.class).isEmpty()
        && nodes.of(Assignment.class).stream()
            .noneMatch(
                each ->
                    each.target() instanceof Expression.Variable
                        && each.value() instanceof Field field
                        && !field.span().text().equals("$0"));
  }
}
