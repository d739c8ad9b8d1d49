package io.mrawk.analysis;

import io.mrawk.syntax.Expression;
import io.mrawk.syntax.FunctionDefinition;
import io.mrawk.syntax.Rule;
import io.mrawk.syntax.Statement;
import io.mrawk.syntax.TreeWalker;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds the statements that print a table's rows, for a header that must name their columns. */
public final class PrintStatements extends TreeWalker {
  private final ScriptFacts facts;
  private final Set<String> walked = new HashSet<>();
  private final List<Statement.Print> prints = new ArrayList<>();

  private PrintStatements(ScriptFacts facts) {
    this.facts = facts;
  }

  /**
   * Those that print to standard output while the input is read, in functions too; or if there are
   * none, those of END. A pattern with no action counts as a {@code print}.
   */
  public static List<Statement.Print> of(ScriptFacts facts) {
    PrintStatements finder = new PrintStatements(facts);
    for (boolean isEnd : new boolean[] {false, true}) {
      boolean isNeeded = finder.prints.isEmpty();
      for (Rule rule : facts.parsed().script().rules()) {
        if (isNeeded && rule.kind() != Rule.Kind.BEGIN && (rule.kind() == Rule.Kind.END) == isEnd) {
          finder.walk(rule);
        }
      }
    }
    return finder.prints;
  }

  @Override
  public void walk(Rule rule) {
    if (rule.action() == null) {
      prints.add(new Statement.Print(rule.span(), false, List.of(), null));
    }
    super.walk(rule);
  }

  @Override
  public void walk(Statement statement) {
    if (statement instanceof Statement.Print print && print.destination() == null) {
      prints.add(print);
    }
    super.walk(statement);
  }

  @Override
  public void walk(Expression expression) {
    if (expression instanceof Expression.Call call && walked.add(call.function().text())) {
      FunctionDefinition function = facts.functions().get(call.function().text());
      if (function != null) {
        walk(function);
      }
    }
    super.walk(expression);
  }
}
