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
import org.jspecify.annotations.Nullable;

/**
 * Finds what a job's tasks cannot do as one run would, although the script splits. Every task runs
 * BEGIN and reads the first file, and none has the job's input among its operands.
 */
final class TaskObstacles extends TreeWalker {
  private final ScriptFacts facts;
  private final Findings findings;
  private final Set<String> followed = new HashSet<>();

  /** What the first file cannot reach; null if the job names none. */
  private final @Nullable Set<Object> notInFirstFile;

  private Rule.Kind phase = Rule.Kind.BEGIN;

  /** Whether the code at hand runs in every task. */
  private boolean isRepeated;

  private TaskObstacles(
      ScriptFacts facts, Findings findings, @Nullable Set<Object> notInFirstFile) {
    this.facts = facts;
    this.findings = findings;
    this.notInFirstFile = notInFirstFile;
  }

  static void addTo(Findings findings, ScriptFacts facts, @Nullable Set<Object> notInFirstFile) {
    TaskObstacles finder = new TaskObstacles(facts, findings, notInFirstFile);
    List<Rule> rules = facts.parsed().script().rules();
    for (Rule rule : rules) {
      if (rule.kind() == Rule.Kind.BEGINFILE || rule.kind() == Rule.Kind.ENDFILE) {
        findings.refuse(
            new Obstacle(
                rule.span(),
                "no task has a whole file for " + rule.kind(),
                "keep results by FILENAME, and print them in END"));
      }
    }

    for (Rule.Kind phase : List.of(Rule.Kind.BEGIN, Rule.Kind.MAIN, Rule.Kind.END)) {
      finder.phase = phase;
      for (Rule rule : rules) {
        if (rule.kind() == phase) {
          finder.isRepeated =
              phase == Rule.Kind.BEGIN
                  || (phase == Rule.Kind.MAIN
                      && notInFirstFile != null
                      && !notInFirstFile.contains(rule));
          finder.walk(rule);
        }
      }
    }
  }

  @Override
  public void walk(Statement statement) {
    boolean outer = isRepeated;
    isRepeated &=
        notInFirstFile == null || phase != Rule.Kind.MAIN || !notInFirstFile.contains(statement);
    if (phase == Rule.Kind.MAIN
        && (statement instanceof Statement.Exit
            || (statement instanceof Statement.Jump jump
                && jump.kind() == Statement.JumpKind.NEXTFILE))) {
      findings.refuse(
          new Obstacle(
              statement.span(),
              "other tasks cannot know that the input ends here",
              "set a flag, and start the main rules with flag { next }"));
    }
    if (statement instanceof Statement.Print print
        && print.destination() != null
        && !print.destination().name().span().text().matches("\"/dev/std(out|err)\"")) {
      refuseRepeated(statement.span(), "print to a file or a command", "print it in END");
    }
    super.walk(statement);
    isRepeated = outer;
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
      requireFirstFile(element, "ARGV[1]");
      return true;
    }
    if (expression instanceof Expression.Comparison test && PositionTest.of(test) != null) {
      requireFirstFile(test, "ARG");
      return true;
    }
    for (String name : List.of("ARGC", "ARGV", "ARGIND")) {
      if (Expressions.isVariable(expression, name)) {
        findings.refuse(
            new Obstacle(
                expression.span(),
                "a job's input files are not among a task's operands",
                "tell files apart by FILENAME, and pass values with -v"));
        return true;
      }
    }
    return false;
  }

  private void requireFirstFile(Expression use, String sign) {
    if (notInFirstFile == null && use.span().text().contains(sign)) {
      findings.refuse(
          new Obstacle(
              use.span(),
              "every task needs all of the first file",
              "ship that file with -files, and name it after the script, as in -program 'awk -f join.awk users.tsv'"));
    }
  }

  private void follow(Expression.Call call) {
    FunctionDefinition function = facts.functions().get(call.function().text());
    if (function != null && followed.add(call.function().text() + " " + phase + isRepeated)) {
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

  private void refuseRepeated(Span span, String action, String help) {
    if (isRepeated) {
      String repeated = phase == Rule.Kind.BEGIN ? "runs BEGIN" : "reads the first file";
      findings.refuse(
          new Obstacle(span, "every task " + repeated + ", and each would " + action, help));
    }
  }
}
