package io.mrawk.analysis.parallel;

import io.mrawk.analysis.ScriptFacts;
import io.mrawk.function.Argument;
import io.mrawk.function.Builtin;
import io.mrawk.function.Effect;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.FunctionDefinition;
import io.mrawk.syntax.Redirect;
import io.mrawk.syntax.Rule;
import io.mrawk.syntax.Span;
import io.mrawk.syntax.Statement;
import io.mrawk.syntax.TreeWalker;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Finds what a job's tasks cannot do as one run would, although the script splits. Every task runs
 * BEGIN and reads the first file, and none has the job's input among its operands.
 */
final class TaskObstacles extends TreeWalker {
  private final ScriptFacts facts;
  private final Findings findings;
  private final Set<String> followed = new HashSet<>();
  private Rule.Kind phase = Rule.Kind.BEGIN;

  private TaskObstacles(ScriptFacts facts, Findings findings) {
    this.facts = facts;
    this.findings = findings;
  }

  static void addTo(Findings findings, ScriptFacts facts) {
    TaskObstacles finder = new TaskObstacles(facts, findings);
    List<Rule> rules = facts.parsed().script().rules();
    for (Rule rule : rules) {
      if (rule.kind() == Rule.Kind.BEGINFILE || rule.kind() == Rule.Kind.ENDFILE) {
        findings.refuseJob(
            new Obstacle(
                rule.span(),
                "no task has a whole file for " + rule.kind(),
                "keep results by FILENAME, and print them in END"));
      }
    }
    // A function is followed once, so the phase that may do the least comes first.
    for (Rule.Kind phase : List.of(Rule.Kind.BEGIN, Rule.Kind.MAIN, Rule.Kind.END)) {
      finder.phase = phase;
      for (Rule rule : rules) {
        if (rule.kind() == phase) {
          finder.walk(rule);
        }
      }
    }
  }

  @Override
  public void walk(Statement statement) {
    if (statement instanceof Statement.Print print
        && print.destination() != null
        && !print.destination().name().span().text().matches("\"/dev/std(out|err)\"")) {
      refuseRepeated(statement.span(), "print to a file or a command", "print it in END");
    }
    super.walk(statement);
  }

  @Override
  public void walk(Expression expression) {
    if (takesOperandUse(expression)) {
      return;
    }
    Builtin builtin = facts.parsed().script().builtinCalledBy(expression);
    if (expression instanceof Expression.Call call && builtin == null) {
      follow(call);
    } else if (expression instanceof Expression.Getline getline
        && (getline.source() == null || getline.source().kind() != Redirect.Kind.FILE)) {
      refuseRepeated(
          getline.span(),
          "read the input or a command",
          "read a file that the job ships, with getline < name in BEGIN, or use --header");
    } else if (expression instanceof Expression.IndirectCall
        || (builtin != null && differsInEachTask(builtin, expression.operands().size()))) {
      refuseRepeated(
          expression.span(), "make this call, with a result of its own", "pass the value with -v");
    }
    super.walk(expression);
  }

  /** Says whether the expression is about the operands, of which a task has only the first file. */
  private boolean takesOperandUse(Expression expression) {
    if (expression instanceof Expression.Element element
        && Expressions.isVariable(element.array(), "ARGV")
        && element.span().text().matches("ARGV\\[[01]]")) {
      if (element.span().text().equals("ARGV[1]")) {
        findings.firstOperandUses.add(element.span());
      }
      return true;
    }
    if (expression instanceof Expression.Comparison test && PositionTest.of(test) != null) {
      if (test.span().text().contains("ARG")) {
        findings.firstOperandUses.add(test.span());
      }
      return true;
    }
    for (String name : List.of("ARGC", "ARGV", "ARGIND")) {
      if (Expressions.isVariable(expression, name)) {
        findings.refuseJob(
            new Obstacle(
                expression.span(),
                "a job's input files are not among a task's operands",
                "tell files apart by FILENAME, and pass values with -v"));
        return true;
      }
    }
    return false;
  }

  private void follow(Expression.Call call) {
    FunctionDefinition function = facts.functions().get(call.function().text());
    if (function != null && followed.add(call.function().text())) {
      walk(function);
    }
  }

  /**
   * The main rules may read the clock, since one run also reads its records at different times. But
   * they may not keep what they read for later calls, as srand() does.
   */
  private boolean differsInEachTask(Builtin function, int count) {
    if (function.has(Effect.READS_CLOCK) && !function.isGiven(Argument.TIME, count)) {
      return phase == Rule.Kind.BEGIN || function.has(Effect.CHANGES_STATE);
    }
    return function.has(Effect.RUNS_COMMANDS) || function.has(Effect.WRITES_FILES);
  }

  /** Main rules that split can do such things only for the first file. END runs once. */
  private void refuseRepeated(Span span, String action, String help) {
    if (phase != Rule.Kind.END) {
      String repeated = phase == Rule.Kind.BEGIN ? "runs BEGIN" : "reads the first file";
      findings.refuseJob(
          new Obstacle(span, "every task " + repeated + ", and each would " + action, help));
    }
  }
}
