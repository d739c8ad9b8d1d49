package io.mrawk.check;

import io.mrawk.analysis.DeepStack;
import io.mrawk.analysis.ScriptFacts;
import io.mrawk.analysis.SpecialVariable;
import io.mrawk.analysis.parallel.Obstacle;
import io.mrawk.analysis.parallel.SplitPlan;
import io.mrawk.analysis.parallel.Way;
import io.mrawk.check.analysis.AwkTask;
import io.mrawk.check.analysis.CheckedScript;
import io.mrawk.check.analysis.CheckedScript.Surroundings;
import io.mrawk.check.analysis.ProvidedNames;
import io.mrawk.check.input.CheckOptions;
import io.mrawk.check.input.Directives;
import io.mrawk.check.input.JobCommandLine;
import io.mrawk.check.input.JobCommandLine.JobOption;
import io.mrawk.check.job.JobSettings;
import io.mrawk.check.job.JobSyntax;
import io.mrawk.check.job.UnshippedFile;
import io.mrawk.check.report.RuleFaults;
import io.mrawk.check.rule.ScriptRule;
import io.mrawk.job.AwkCommand;
import io.mrawk.job.Phase;
import io.mrawk.job.PhaseScript;
import io.mrawk.job.ShellWords;
import io.mrawk.job.StreamingJob;
import io.mrawk.job.StreamingWords;
import io.mrawk.run.CommandLine;
import io.mrawk.run.Failure;
import io.mrawk.run.ScriptFiles;
import io.mrawk.runtime.Option;
import io.mrawk.syntax.Includes;
import io.mrawk.syntax.Parsed;
import io.mrawk.syntax.Problem;
import io.mrawk.syntax.SourceFile;
import io.mrawk.syntax.Span;
import io.mrawk.syntax.parser.ScriptParser;
import io.mrawk.text.Language;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Checks a Streaming command line and the awk scripts that it runs, without Hadoop. */
public final class JobChecker {
  private static final String IGNORE_PROPERTY = "mrawk.check.ignore";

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
    this.outside = new Surroundings(job, new EnumMap<>(Phase.class), () -> ProvidedNames.NONE);
    this.faults = new RuleFaults(job.commandLine(), problems::add);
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
    return renamed(DeepStack.call(checker::run), job.files()::origin);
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
          new Problem(span, each.code(), each.severity(), each.message(), each.help(), each.fix()));
    }
    return moved;
  }

  private List<Problem> run() {
    faults.run("the rules on options", () -> problems.addAll(JobSyntax.check(job)));
    int firstOfTasks = problems.size();
    for (Phase phase : job.hasReducers() ? List.of(Phase.values()) : List.of(Phase.MAP)) {
      faults.run("checking the " + phase.role(), () -> task(phase));
    }
    // One script for the whole job is written as for a single machine, so it has no role.
    faults.run(
        "checking the " + PROGRAM,
        () -> job.option(PROGRAM).ifPresent(all -> attempt(all.span(), () -> follow(null, all))));
    scriptChecks.forEach(check -> faults.run("checking a script", check));
    // These rules need the mapper's keys, but their places come first on the command line.
    problems.addAll(firstOfTasks, JobSettings.check(job, !outside.tasks().isEmpty()));
    problems.removeIf(each -> ignored.contains(each.code()));
    return Checker.distinct(problems);
  }

  private void task(Phase phase) {
    Optional<JobOption> command = job.option(phase.role());
    if (command.isEmpty()) {
      return;
    }
    Span span = command.get().span();
    Optional<JobOption> classArguments = job.property(phase.argumentsSetting());
    if (command.get().value().startsWith("io.mrawk.") && classArguments.isPresent()) {
      JobOption words = classArguments.get();
      attempt(
          words.span(),
          () -> awk(phase, CommandLine.parse(ShellWords.split(words.value())), words.span()));
    } else if (compiled.containsKey(phase)) {
      CommandLine arguments = compiled.get(phase).arguments();
      attempt(span, () -> awk(phase, arguments, span));
    } else {
      attempt(span, () -> follow(phase, command.get()));
    }
  }

  private void follow(@Nullable Phase phase, JobOption command) {
    if (AwkCommand.of(command.value(), job.files()::read, job.environment())
        instanceof AwkCommand.InJvm awk) {
      Optional<String> misquoting = StreamingWords.misquoting(command.value());
      if (misquoting.isPresent()) {
        problems.add(JobSyntax.error(command.span(), misquoting.get(), null));
      } else {
        awk(phase, CommandLine.parse(awk.words()), command.span());
      }
    }
  }

  private void attempt(Span command, Runnable reading) {
    try {
      reading.run();
    } catch (Failure e) {
      // A command that asks for what mrawk leaves out is forked, and is not ours to judge.
      if (!e.isUnsupported()) {
        problems.add(JobSyntax.error(command, e.reason, null));
      }
    } catch (IllegalArgumentException e) {
      problems.add(JobSyntax.error(command, String.valueOf(e.getMessage()), null));
    }
  }

  private void awk(@Nullable Phase phase, CommandLine arguments, Span command) {
    if (phase == Phase.MAP) {
      job.noteMapper(arguments);
    }
    Map<String, String> variables = new HashMap<>(arguments.variables());
    if (arguments.has(Option.CSV_OUTPUT)) {
      variables.put("OFS", StreamingJob.rowDelimiter(arguments));
    }
    CheckOptions options =
        new CheckOptions(posix || arguments.has(Option.POSIX), phase, variables, ignored);
    PhaseScript known = phase == null ? null : compiled.get(phase);
    // The tree that was compiled for POSIX cannot name gawk's extensions.
    if (known != null && !options.posix()) {
      script(phase, known.program().facts(), arguments, options, command);
    } else if (arguments.scriptFiles().stream().allMatch(job.files()::isReadableHere)) {
      script(phase, new ScriptFacts(parse(phase, arguments, options)), arguments, options, command);
    }
  }

  private Parsed parse(@Nullable Phase phase, CommandLine arguments, CheckOptions options) {
    ScriptFiles loader = new ScriptFiles(job.files()::locate, job.environment());
    Includes includes = name -> sourceFile(loader.load(name), phase);
    List<SourceFile> sources =
        arguments.sources(loader).stream().map(each -> sourceFile(each, phase)).toList();
    return arguments.has(Option.MAWK)
        ? ScriptParser.parse(sources, includes, Language.MAWK)
        : Checker.parse(sources, includes, options);
  }

  private void script(
      @Nullable Phase phase,
      ScriptFacts facts,
      CommandLine arguments,
      CheckOptions options,
      Span command) {
    faults.run("the rule on shipped files", () -> requireShipped(facts, arguments, command));
    if (facts.parsed().problems().stream().noneMatch(Problem::isUnsupported)) {
      scriptChecks.add(
          () -> {
            List<Problem> found = Checker.problems(facts, options, outside, rules);
            problems.addAll(renamed(found, name -> nameIn(phase, name)));
            if (phase == null && found.stream().noneMatch(Problem::isError)) {
              requireSplit(facts, arguments);
            }
          });
    }
    if (phase != null && facts.parsed().problems().isEmpty()) {
      AwkTask task =
          new AwkTask(arguments, new CheckedScript(facts, options, new Directives(), outside));
      outside.tasks().put(phase, task);
      task.unreadInput(command).ifPresent(problems::add);
    }
  }

  private void requireSplit(ScriptFacts facts, CommandLine arguments) {
    Obstacle obstacle =
        new SplitPlan(
                facts,
                arguments.language(),
                job.option("-numReduceTasks").isPresent() ? Way.BY_KEY : Way.ONE_REDUCER,
                arguments.namesFiles())
            .obstacle();
    if (obstacle != null) {
      problems.add(
          JobSyntax.error(
              obstacle.span(),
              "the program cannot be split among tasks: " + obstacle.reason(),
              obstacle.help()));
    }
  }

  private void requireShipped(ScriptFacts facts, CommandLine arguments, Span command) {
    for (SourceFile source : facts.parsed().sources()) {
      if (!isInline(source.name()) && !job.files().reachesTasks(source.name())) {
        problems.add(UnshippedFile.problem(command, source.name(), job.files()));
      }
    }
    // Such a script may take its operands as words, and not as files.
    if (facts.names().mentions(SpecialVariable.ARGV)) {
      return;
    }
    for (String operand : arguments.fileOperands()) {
      if (!job.files().reachesTasks(operand)) {
        problems.add(UnshippedFile.problem(command, operand, job.files()));
      }
    }
  }

  private static SourceFile sourceFile(SourceFile source, @Nullable Phase phase) {
    return source.named(nameIn(phase, source.name()));
  }

  /** A program on the command line is named for its task, as a job may have three. */
  private static String nameIn(@Nullable Phase phase, String name) {
    return isInline(name) ? "<" + (phase == null ? PROGRAM : phase.role()) + ">" : name;
  }

  private static boolean isInline(String name) {
    return name.startsWith("<");
  }
}
