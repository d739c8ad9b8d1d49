package io.mrawk.cli;

import io.mrawk.analysis.ScriptFacts;
import io.mrawk.analysis.SpecialVariable;
import io.mrawk.analysis.parallel.Obstacle;
import io.mrawk.analysis.parallel.SplitPlan;
import io.mrawk.run.CommandLine;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** What --plan prints. */
final class PlanReport {
  private PlanReport() {}

  static String of(SplitPlan plan, ScriptFacts facts, CommandLine arguments) {
    Obstacle obstacle = plan.obstacle();
    if (obstacle != null) {
      return "The script runs on one thread.\n" + obstacle.render() + "\n";
    }
    StringBuilder report =
        new StringBuilder(
            plan.keepsEachRecord()
                ? "The script splits, but keeps every record, which one thread does faster"
                : "The script splits: all cores share the records of a large file");
    report.append(plan.skipsFirstFile() ? ", after the first file.\n" : ".\n");
    list("results, merged in order", plan::isResult, facts, report);
    list("temporaries, which each thread has", plan::isTemporary, facts, report);
    Obstacle inJob = plan.jobObstacle(arguments.namesFiles());
    return report
        + (inJob == null
            ? "It can run as a job, with -program.\n"
            : "It cannot run as a job, with -program:\n" + inJob.render() + "\n");
  }

  private static void list(
      String role, IntPredicate hasRole, ScriptFacts facts, StringBuilder report) {
    List<String> globals = facts.names().globals();
    List<String> names =
        IntStream.range(SpecialVariable.COUNT, globals.size())
            .filter(hasRole)
            .mapToObj(globals::get)
            .toList();
    if (!names.isEmpty()) {
      report.append("  ").append(role).append(": ").append(String.join(", ", names)).append('\n');
    }
  }
}
