package io.mrawk.cli;

import io.mrawk.analysis.SpecialVariable;
import io.mrawk.analysis.parallel.Obstacle;
import io.mrawk.analysis.parallel.SplitPlan;
import io.mrawk.analysis.parallel.Step;
import io.mrawk.analysis.parallel.Way;
import io.mrawk.job.ShellWords;
import io.mrawk.run.CommandLine;
import io.mrawk.run.CompiledScript;
import io.mrawk.runtime.Option;
import java.io.File;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** What --plan prints: how a script's work divides, and in which ways it can run. */
final class PlanReport {
  private static final int MOST_SHOWN = 60;

  private final CompiledScript script;
  private final CommandLine arguments;
  private final SplitPlan onThreads;
  private final StringBuilder report = new StringBuilder();

  PlanReport(CompiledScript script, CommandLine arguments) {
    this.script = script;
    this.arguments = arguments;
    onThreads = script.plan(Way.THREADS, false);
  }

  boolean splits() {
    return onThreads.undefinedCall() == null
        && onThreads.obstacle() == null
        && !onThreads.isAllInOrder();
  }

  String text() {
    Obstacle undefined = onThreads.undefinedCall();
    Obstacle obstacle = onThreads.obstacle();
    if (undefined != null || obstacle != null) {
      return undefined != null
          ? "The script cannot run.\n" + undefined.render() + "\n"
          : "The script runs on one thread.\n" + Objects.requireNonNull(obstacle).render() + "\n";
    }
    report.append(
        onThreads.isAllInOrder()
            ? "The script runs on one thread, since all of its work must be done in order"
            : "The script splits: all cores share the records of a large input");
    report.append(onThreads.skipsFirstFile() ? ", after the first file.\n" : ".\n");
    describeHalves();
    SplitPlan inJob = script.plan(Way.ONE_REDUCER, arguments.namesFiles());
    if (describe(inJob, "as a job, with -program") && inJob.isAllInOrder()) {
      report.append("  Its one reducer then does all the work.\n");
      if (onThreads.testsPosition() && !onThreads.isAllInOrder()) {
        report.append(
            "  To share it out, name a first file after the script, and take column names with --header.\n");
      }
    }
    SplitPlan byKey = script.plan(Way.BY_KEY, arguments.namesFiles());
    if (inJob.obstacle() == null && describe(byKey, "by key, with -program and -numReduceTasks")) {
      line("the key", Objects.requireNonNull(byKey.keyed).keys);
    }
    return report.toString();
  }

  private void describeHalves() {
    report.append(
        onThreads.steps().isEmpty()
            ? "  in parallel: all of the main rules\n"
            : "  in parallel: reading the records, and all that is not listed below\n");
    line("sums, added in order", names(onThreads::isSum));
    line("temporaries, which each thread has", names(onThreads::isTemporary));
    line("carried from record to record", names(onThreads::isOrdered));
    for (Step step : onThreads.steps()) {
      String start = step.span().text().lines().findFirst().orElse("");
      boolean isWhole =
          start.length() <= MOST_SHOWN
              && start.equals(step.span().text())
              && step.parts.size() == 1;
      line(
          "in order, from line " + step.span().line(),
          List.of(
              isWhole ? start : start.substring(0, Math.min(start.length(), MOST_SHOWN)) + " ..."));
    }
  }

  private boolean describe(SplitPlan plan, String way) {
    Obstacle obstacle = plan.obstacle();
    report.append(
        obstacle == null
            ? "It can run " + way + ".\n"
            : "It cannot run " + way + ":\n" + obstacle.render() + "\n");
    return obstacle == null;
  }

  private List<String> names(IntPredicate hasRole) {
    List<String> globals = script.facts().names().globals();
    return IntStream.range(SpecialVariable.COUNT, globals.size())
        .filter(hasRole)
        .mapToObj(globals::get)
        .toList();
  }

  private void line(String role, Collection<String> items) {
    if (!items.isEmpty()) {
      report.append("  ").append(role).append(": ").append(String.join(", ", items)).append('\n');
    }
  }

  /** The job that would hold one key at a time, for a run that has filled its heap; or nothing. */
  static String jobByKey(CompiledScript script, CommandLine arguments) {
    List<String> files = arguments.fileOperands();
    SplitPlan plan = script.plan(Way.BY_KEY, false);
    if (plan.obstacle() != null
        || Objects.requireNonNull(plan.keyed).arrays.isEmpty()
        || arguments.has(Option.PRINT_HEADER)
        || files.size() < arguments.operands().size()
        || (files.size() > 1
            && plan.testsPosition()
            && script.plan(Way.THREADS, false).skipsFirstFile())) {
      return "";
    }
    List<String> words = new ArrayList<>(List.of("mrawk", "stream"));
    if (!arguments.scriptFiles().isEmpty()) {
      words.addAll(List.of("-files", String.join(",", arguments.scriptFiles())));
    }
    List<String> command = new ArrayList<>(List.of("awk"));
    for (String word : arguments.wordsBeforeOperands()) {
      command.add(arguments.scriptFiles().contains(word) ? new File(word).getName() : word);
    }
    words.addAll(List.of("-program", ShellWords.join(command), "-numReduceTasks", "4"));
    for (String file : files.isEmpty() ? List.of("FILE") : files) {
      words.addAll(List.of("-input", file));
    }
    return "The script keeps its state by key, so this job holds one key at a time:\n  "
        + ShellWords.join(words)
        + " -output out\n";
  }
}
