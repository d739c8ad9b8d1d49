package io.mrawk.analysis.parallel;

import io.mrawk.analysis.ScriptFacts;
import io.mrawk.function.Argument;
import io.mrawk.function.Builtin;
import io.mrawk.function.Effect;
import io.mrawk.syntax.Expression;
import io.mrawk.syntax.FunctionDefinition;
import io.mrawk.syntax.Redirect;
import io.mrawk.syntax.Rule;
import io.mrawk.syntax.Statement;
import io.mrawk.syntax.SyntaxNode;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds what a job's tasks cannot do as one run would, although the script splits. Every task runs
 * BEGIN and reads the first file, and none has the job's input among its operands.
 */
final class TaskObstacles {
  private final ScriptFacts facts;
  private final Findings findings;
  private final Set<String> followed = new HashSet<>();

  /** What the first file cannot reach; null if the job names none. */
  private final @Nullable Set<SyntaxNode> notInFirstFile;

  private Rule.Kind phase = Rule.Kind.BEGIN;

  TaskObstacles(ScriptFacts facts, Findings findings, @Nullable Set<SyntaxNode> notInFirstFile) {
    this.facts = facts;
    this.findings = findings;
    this.notInFirstFile = notInFirstFile;
  }

  void find() {
    for (Rule rule : facts.parsed().script().rules()) {
      if (rule.kind() == Rule.Kind.BEGINFILE || rule.kind() == Rule.Kind.ENDFILE) {
        String help = "keep results by FILENAME, and print them in END";
        findings.refuse(rule, "no task has a whole file for " + rule.kind(), help);
      }
    }
    for (Rule.Kind kind : List.of(Rule.Kind.BEGIN, Rule.Kind.MAIN, Rule.Kind.END)) {
      phase = kind;
      for (Rule rule : facts.parsed().script().rules(kind)) {
        walk(rule, kind != Rule.Kind.END);
      }
    }
  }

  /** Code is repeated if it runs in every task. */
  private void walk(SyntaxNode node, boolean mayBeRepeated) {
    if (node instanceof Expression expression && takesOperandUse(expression)) {
      return;
    }
    boolean isInFirstFile =
        notInFirstFile != null && (node instanceof Expression || !notInFirstFile.contains(node));
    boolean isRepeated = mayBeRepeated && (phase == Rule.Kind.BEGIN || isInFirstFile);
    if (isRepeated) {
      checkRepeated(node);
    }
    if (phase == Rule.Kind.MAIN && endsInput(node)) {
      String help = "set a flag, and start the main rules with flag { next }";
      findings.refuse(node, "other tasks cannot know that the input ends here", help);
    }
    FunctionDefinition callee = facts.functionCalledBy(node);
    if (callee != null && followed.add(callee.name().text() + " " + phase + isRepeated)) {
      walk(callee, isRepeated);
    }
    for (SyntaxNode part : node.parts()) {
      walk(part, isRepeated);
    }
  }

  private static boolean endsInput(SyntaxNode node) {
    return node instanceof Statement.Exit
        || (node instanceof Statement.Jump jump && jump.kind() == Statement.JumpKind.NEXTFILE);
  }

  private void checkRepeated(SyntaxNode node) {
    String task = phase == Rule.Kind.BEGIN ? "runs BEGIN" : "reads the first file";
    String each = "every task " + task + ", and each would ";
    Builtin builtin = facts.builtinCalledBy(node);
    if (node instanceof Statement.Print print
        && print.destination() != null
        && !print.destination().name().text().matches("\"/dev/std(out|err)\"")) {
      findings.refuse(node, each + "print to a file or a command", "print it in END");
    } else if (node instanceof Expression.Getline getline
        && (getline.source() == null || getline.source().kind() != Redirect.Kind.FILE)) {
      String help = "read a file that the job ships, with getline < name in BEGIN, or use --header";
      findings.refuse(node, each + "read the input or a command", help);
    } else if (node instanceof Expression.IndirectCall
        || (builtin != null && differsInEachTask(builtin, node.parts().size()))) {
      String help = "pass the value with -v";
      findings.refuse(node, each + "make this call, with a result of its own", help);
    }
  }

  /** Says whether the expression is about the operands, of which a task has only the first file. */
  private boolean takesOperandUse(Expression expression) {
    if (expression instanceof Expression.Element element
        && element.array().isVariable("ARGV")
        && element.text().matches("ARGV\\[[01]]")) {
      requireFirstFile(element, "ARGV[1]");
      return true;
    }
    if (expression instanceof Expression.Comparison test && PositionTest.of(test) != null) {
      requireFirstFile(test, "ARG");
      return true;
    }
    for (String name : List.of("ARGC", "ARGV", "ARGIND")) {
      if (expression.isVariable(name)) {
        findings.refuse(
            expression,
            "a job's input files are not among a task's operands",
            "tell files apart by FILENAME, and pass values with -v");
        return true;
      }
    }
    return false;
  }

  private void requireFirstFile(Expression use, String sign) {
    if (notInFirstFile == null && use.text().contains(sign)) {
      findings.refuse(
          use,
          "every task needs all of the first file",
          "ship that file with -files, and name it after the script, as in -program 'awk -f join.awk users.tsv'");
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
}
