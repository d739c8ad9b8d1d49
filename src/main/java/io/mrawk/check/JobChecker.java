package io.mrawk.check;

import io.mrawk.analysis.DeepStack;
import io.mrawk.analysis.ScriptFacts;
import io.mrawk.analysis.SpecialVariable;
import io.mrawk.analysis.parallel.Obstacle;
import io.mrawk.analysis.parallel.SplitPlan;
import io.mrawk.analysis.parallel.Way;
import io.mrawk.check.analysis.CheckedScript;
import io.mrawk.check.analysis.Surroundings;
import io.mrawk.check.input.CheckOptions;
import io.mrawk.check.input.Directives;
import io.mrawk.check.input.JobCommandLine;
import io.mrawk.check.input.JobCommandLine.JobOption;
import io.mrawk.check.job.JobSettings;
import io.mrawk.check.job.JobSyntax;
import io.mrawk.check.job.UnshippedFile;
import io.mrawk.check.report.RuleFaults;
import io.mrawk.check.rule.InputFormat;
import io.mrawk.check.rule.ScriptRule;
import io.mrawk.job.AwkCommand;
import io.mrawk.job.Phase;
import io.mrawk.job.PhaseScript;
import io.mrawk.job.ShellWords;
import io.mrawk.job.StreamingWords;
import io.mrawk.run.CommandLine;
import io.mrawk.run.Failure;
import io.mrawk.run.ScriptFiles;
import io.mrawk.runtime.Option;
import io.mrawk.syntax.Excerpt;
import io.mrawk.syntax.Problem;
import io.mrawk.syntax.SourceFile;
import io.mrawk.syntax.Span;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks a Streaming command line and the awk scripts that it runs, without Hadoop. */
public final class JobChecker {
  private static final String IGNORE_PROPERTY = "mrawk.check.ignore";

  private static final String UNREAD_INPUT = "AWK3014";
  private static final String PROGRAM = "program";

  private final JobCommandLine job;
  private final Set<String> ignored;
  private final boolean posix;
  private final List<Supplier<ScriptRule>> rules;
  private final Map<Phase, PhaseScript> compiled;
  private final List<Problem> problems = new ArrayList<>();
  private final RuleFaults faults;
  private final Surroundings outside;

  /** These wait until every script is read, as a rule about one task may look at another. */
  private final List<Runnable> scriptChecks = new ArrayList<>();

  private JobChecker(
      JobCommandLine job,
      CheckOptions options,
      Map<Phase, PhaseScript> compiled,
      List<Supplier<ScriptRule>> rules) {
    this.compiled = compiled;
    this.job = job;
    this.rules = rules;
    this.outside = new Surroundings(job, new EnumMap<>(Phase.class), List::of);
    this.faults = new RuleFaults(job.line, problems::add);
    this.posix = options.posix();
    this.ignored = new HashSet<>(options.ignored());
    ignored.addAll(List.of(job.text(IGNORE_PROPERTY, "").split("[\\s,]+")));
  }

  /**
   * Every finding, ready to print. A job that is being submitted has compiled, so an error here is
   * one that a task may never reach, and is worded as a warning. This never throws, since the job
   * does not need it.
   *
   * @param compiled the scripts that the driver has already read
   */
  public static List<String> warnings(
      List<String> streamingArgs, Path directory, Map<Phase, PhaseScript> compiled) {
    return warnings(streamingArgs, directory, compiled, Checker.RULES);
  }

  public static List<String> warnings(
      List<String> streamingArgs,
      Path directory,
      Map<Phase, PhaseScript> compiled,
      List<Supplier<ScriptRule>> rules) {
    try {
      JobCommandLine job = new JobCommandLine(streamingArgs, directory);
      return DeepStack.call(new JobChecker(job, CheckOptions.DEFAULT, compiled, rules)::run)
          .stream()
          .map(each -> Problem.warning(each.span(), each.code(), each.message(), each.help()))
          .map(RuleFaults::render)
          .toList();
    } catch (RuntimeException | Error e) {
      return List.of("mrawk: warning: " + RuleFaults.describe("reading the job", e));
    }
  }

  /**
   * Relative names are taken to be in the directory. The job gives the roles and variables. A
   * finding names its script by the path that it is shipped from, which tools can open.
   */
  public static List<Problem> check(
      List<String> streamingArgs, Path directory, CheckOptions options) {
    JobCommandLine job = new JobCommandLine(streamingArgs, directory);
    JobChecker checker = new JobChecker(job, options, Map.of(), Checker.RULES);
    return renamed(DeepStack.call(checker::run), job.files::origin);
  }

  /** The same problems, in sources of other names. */
  private static List<Problem> renamed(List<Problem> found, UnaryOperator<String> name) {
    Map<SourceFile, SourceFile> copies = new HashMap<>();
    List<Problem> moved = new ArrayList<>();
    for (Problem each : found) {
      SourceFile copy =
          copies.computeIfAbsent(each.span().source(), old -> old.named(name.apply(old.name())));
      Span span = new Span(copy, each.span().start(), each.span().end());
      moved.add(
          new Problem(span, each.code(), each.isError(), each.message(), each.help(), each.fix()));
    }
    return moved;
  }

  private List<Problem> run() {
    faults.run("the rules on options", () -> problems.addAll(JobSyntax.check(job)));
    int firstOfTasks = problems.size();
    for (Phase phase : job.hasReducers() ? List.of(Phase.values()) : List.of(Phase.MAP)) {
      follow(phase, phase.role());
    }
    follow(null, PROGRAM);
    scriptChecks.forEach(check -> faults.run("checking a script", check));
    // These rules need the mapper's keys, but their places come first on the command line.
    problems.addAll(firstOfTasks, JobSettings.check(job, !outside.tasks().isEmpty()));
    problems.removeIf(each -> ignored.contains(each.code()));
    return Checker.distinct(problems);
  }

  private void follow(@Nullable Phase phase, String option) {
    faults.run("checking the " + option, () -> job.option(option).ifPresent(it -> task(phase, it)));
  }

  /** One script for the whole job is written as for a single machine, so it has no phase. */
  private void task(@Nullable Phase phase, JobOption command) {
    JobOption words =
        phase == null || !command.value().startsWith("io.mrawk.")
            ? null
            : job.property(phase.argumentsSetting()).orElse(null);
    PhaseScript known = phase == null ? null : compiled.get(phase);
    Span place = (words == null ? command : words).span();
    try {
      if (words != null) {
        awk(phase, CommandLine.parse(ShellWords.split(words.value())), known, place);
      } else if (known != null) {
        awk(phase, known.arguments(), known, place);
      } else if (AwkCommand.of(command.value(), job.files::read, job.environment())
          instanceof AwkCommand.InJvm awk) {
        StreamingWords.misquoting(command.value())
            .ifPresentOrElse(
                cause -> refuse(place, cause),
                () -> awk(phase, CommandLine.parse(awk.words()), null, place));
      }
    } catch (Failure e) {
      // A command that asks for what mrawk leaves out is forked, and is not ours to judge.
      if (!e.isUnsupported) {
        refuse(place, e.reason);
      }
    } catch (IllegalArgumentException e) {
      refuse(place, String.valueOf(e.getMessage()));
    }
  }

  private void refuse(Span command, String reason) {
    problems.add(JobSyntax.error(command, reason, null));
  }

  private void awk(
      @Nullable Phase phase, CommandLine arguments, @Nullable PhaseScript known, Span command) {
    if (phase == Phase.MAP) {
      job.noteMapper(arguments);
    }
    String mode = arguments.variables().getOrDefault("INPUTMODE", "");
    InputFormat.objectionTo(mode).ifPresent(reason -> refuse(command, reason));
    boolean isPosix = posix || arguments.has(Option.POSIX);
    CheckOptions options = new CheckOptions(isPosix, true, phase, arguments, ignored);
    // The tree that was compiled for POSIX cannot name gawk's extensions.
    if (known != null && !isPosix) {
      script(known.program().facts(), options, command);
    } else if (arguments.scriptFiles().stream().allMatch(job.files::isReadableHere)) {
      ScriptFiles loader = new ScriptFiles(job.files::locate, job.environment());
      script(Checker.parse(arguments.sources(loader), loader, options), options, command);
    }
  }

  private void script(ScriptFacts facts, CheckOptions options, Span command) {
    Phase phase = options.role();
    faults.run(
        "the rule on shipped files", () -> requireShipped(facts, options.command(), command));
    if (facts.parsed().problems().stream().noneMatch(Problem::isUnsupported)) {
      scriptChecks.add(() -> applyRules(facts, options));
    }
    if (phase != null && facts.parsed().problems().isEmpty()) {
      CheckedScript task = new CheckedScript(facts, options, new Directives(), outside);
      outside.tasks().put(phase, task);
      requireInputRead(task, command);
    }
  }

  private void applyRules(ScriptFacts facts, CheckOptions options) {
    List<Problem> found = new ArrayList<>(Checker.problems(facts, options, outside, rules));
    Phase phase = options.role();
    if (phase == null && found.stream().noneMatch(Problem::isError)) {
      requireSplit(facts, options.command(), found);
    }
    // A program on the command line is named for its task, as a job may have three.
    String task = "<" + (phase == null ? PROGRAM : phase.role()) + ">";
    problems.addAll(renamed(found, name -> isInline(name) ? task : name));
  }

  /** Awk reads standard input only if it has no file operand, or one that stands for that input. */
  private void requireInputRead(CheckedScript task, Span command) {
    List<String> files = task.options.command().fileOperands();
    if (!files.isEmpty()
        && task.facts.hasInputRules()
        && Stream.of(SpecialVariable.ARGV, SpecialVariable.ARGC).noneMatch(task.facts::sees)
        && files.stream().noneMatch(ScriptFacts::isStandardInput)
        && task.sources()
            .noneMatch(from -> task.texts.isConstant(from.name(), ScriptFacts::isStandardInput))) {
      String message = "awk reads " + Excerpt.quote(files.get(0)) + " in place of the task's input";
      String help = "add the operand - after it, which stands for the task's input";
      problems.add(Problem.warning(command, UNREAD_INPUT, message, help));
    }
  }

  private void requireSplit(ScriptFacts facts, CommandLine arguments, List<Problem> found) {
    Way way = job.option("numReduceTasks").isPresent() ? Way.BY_KEY : Way.ONE_REDUCER;
    Obstacle obstacle =
        new SplitPlan(facts, arguments.language(), way, arguments.namesFiles()).obstacle();
    if (obstacle != null) {
      String message = "the program cannot be split among tasks: " + obstacle.reason();
      found.add(JobSyntax.error(obstacle.span(), message, obstacle.help()));
    }
  }

  private void requireShipped(ScriptFacts facts, CommandLine arguments, Span command) {
    Stream<String> scripts =
        facts.parsed().sources().stream().map(SourceFile::name).filter(name -> !isInline(name));
    // A script that uses ARGV may take its operands as words, and not as files.
    boolean takesFiles = !facts.names().mentions(SpecialVariable.ARGV);
    Stream.concat(scripts, takesFiles ? arguments.fileOperands().stream() : Stream.empty())
        .filter(name -> !job.files.reachesTasks(name))
        .forEach(name -> problems.add(UnshippedFile.problem(command, name, job.files)));
  }

  private static boolean isInline(String name) {
    return name.startsWith("<");
  }
}
