package io.mrawk.check.job;

import io.mrawk.AwkArguments;
import io.mrawk.AwkException;
import io.mrawk.CompileException;
import io.mrawk.ScriptLoader;
import io.mrawk.Source;
import io.mrawk.UsageException;
import io.mrawk.analysis.DeepStack;
import io.mrawk.analysis.ScriptFacts;
import io.mrawk.analysis.SpecialVariable;
import io.mrawk.check.CheckOptions;
import io.mrawk.check.Checker;
import io.mrawk.check.Directives;
import io.mrawk.check.RuleFaults;
import io.mrawk.check.analysis.CheckedScript;
import io.mrawk.check.job.JobCommandLine.Option;
import io.mrawk.check.rule.ScriptRule;
import io.mrawk.job.AwkCommand;
import io.mrawk.job.Phase;
import io.mrawk.job.ShellWords;
import io.mrawk.job.StreamingWords;
import io.mrawk.syntax.Includes;
import io.mrawk.syntax.Parsed;
import io.mrawk.syntax.Problem;
import io.mrawk.syntax.ScriptParser;
import io.mrawk.syntax.Severity;
import io.mrawk.syntax.SourceFile;
import io.mrawk.syntax.Span;
import io.mrawk.text.Language;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Checks a Streaming command line and the awk scripts that it runs, without Hadoop. */
public final class JobChecker {
  private static final String IGNORE_PROPERTY = "mrawk.check.ignore";

  private final JobCommandLine job;
  private final Set<String> ignored;
  private final boolean posix;
  private final List<ScriptRule> rules;
  private final List<Problem> problems = new ArrayList<>();
  private final RuleFaults faults;

  private JobChecker(JobCommandLine job, CheckOptions options, List<ScriptRule> rules) {
    this.job = job;
    this.rules = rules;
    this.faults = new RuleFaults(job.commandLine(), problems::add);
    this.posix = options.posix();
    this.ignored = new HashSet<>(options.ignored());
    ignored.addAll(List.of(job.setting(IGNORE_PROPERTY, "").split("[\\s,]+")));
  }

  /**
   * Every finding, ready to print. A job that is being submitted has compiled, so an error here is
   * one that a task may never reach, and is worded as a warning. This never throws, since the job
   * does not need it.
   */
  public static List<String> warnings(List<String> streamingArgs, Path directory) {
    return warnings(streamingArgs, directory, Checker.RULES);
  }

  public static List<String> warnings(
      List<String> streamingArgs, Path directory, List<ScriptRule> rules) {
    try {
      JobCommandLine job = new JobCommandLine(streamingArgs, directory);
      return DeepStack.call(new JobChecker(job, CheckOptions.DEFAULT, rules)::run).stream()
          .map(
              each ->
                  new Problem(
                      each.span(),
                      each.code(),
                      Severity.WARNING,
                      each.message(),
                      each.help(),
                      null))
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
    JobChecker checker =
        new JobChecker(new JobCommandLine(streamingArgs, directory), options, Checker.RULES);
    Map<SourceFile, SourceFile> origins = new HashMap<>();
    List<Problem> placed = new ArrayList<>();
    for (Problem each : DeepStack.call(checker::run)) {
      SourceFile origin = origins.computeIfAbsent(each.span().source(), checker::underItsOrigin);
      Span span = new Span(origin, each.span().start(), each.span().end());
      placed.add(
          new Problem(span, each.code(), each.severity(), each.message(), each.help(), each.fix()));
    }
    return placed;
  }

  private SourceFile underItsOrigin(SourceFile source) {
    return new SourceFile(job.files().origin(source.name()), source.text().toByteArray());
  }

  private List<Problem> run() {
    faults.run("the rules on options", () -> problems.addAll(JobSyntax.check(job)));
    problems.addAll(JobSettings.check(job));
    for (Phase phase : job.hasReducers() ? List.of(Phase.values()) : List.of(Phase.MAP)) {
      faults.run("checking the " + phase.role(), () -> task(phase));
    }
    problems.removeIf(each -> ignored.contains(each.code()));
    return Checker.distinct(problems);
  }

  private void task(Phase phase) {
    Optional<Option> command = job.option(phase.role());
    if (command.isEmpty()) {
      return;
    }
    Option written = command.get();
    Optional<Option> classArguments = job.property(phase.argumentsSetting());
    try {
      if (written.value().startsWith("io.mrawk.") && classArguments.isPresent()) {
        written = classArguments.get();
        awk(phase, AwkArguments.parse(ShellWords.split(written.value())), written.span());
      } else if (AwkCommand.of(written.value(), job.files()::read, job.environment())
          instanceof AwkCommand.InJvm awk) {
        Optional<String> misquoting = StreamingWords.misquoting(written.value());
        if (misquoting.isPresent()) {
          problems.add(JobSyntax.error(written.span(), misquoting.get(), null));
        } else {
          awk(phase, AwkArguments.parse(awk.words()), written.span());
        }
      }
    } catch (UsageException e) {
      // A command that asks for what mrawk leaves out is forked, and is not ours to judge.
      if (!e.isUnsupported()) {
        problems.add(cannotStart(written.span(), e));
      }
    } catch (CompileException | IllegalArgumentException e) {
      problems.add(cannotStart(written.span(), e));
    }
  }

  private static Problem cannotStart(Span command, RuntimeException failure) {
    String message =
        failure instanceof AwkException ours
            ? ours.diagnostic().message()
            : String.valueOf(failure.getMessage());
    return JobSyntax.error(command, message, null);
  }

  private void awk(Phase phase, AwkArguments arguments, Span command) {
    if (!arguments.scriptFiles().stream().allMatch(job.files()::isReadableHere)) {
      return;
    }
    Map<String, String> variables = new HashMap<>(arguments.variables());
    if (arguments.isCsvOutput()) {
      variables.put("OFS", ",");
    }
    CheckOptions options =
        new CheckOptions(posix || arguments.isPosix(), phase, variables, ignored);
    ScriptLoader loader = new ScriptLoader(job.files()::locate, job.environment());
    Includes includes = name -> sourceFile(loader.load(name), phase);
    List<SourceFile> sources =
        arguments.sources(loader).stream().map(each -> sourceFile(each, phase)).toList();
    Parsed parsed =
        arguments.isMawk()
            ? ScriptParser.parse(sources, includes, Language.MAWK)
            : Checker.parse(sources, includes, options);
    ScriptFacts facts = new ScriptFacts(parsed);
    faults.run("the rule on shipped files", () -> requireShipped(facts, arguments, command));
    if (parsed.problems().stream().noneMatch(Problem::isUnsupported)) {
      problems.addAll(Checker.problems(sources, facts, options, job, rules));
    }
    if (phase == Phase.MAP) {
      faults.run("reading the mapper's keys", () -> noteMapperKeys(facts, options));
    }
  }

  private void noteMapperKeys(ScriptFacts facts, CheckOptions options) {
    CheckedScript mapper = new CheckedScript(facts, options, new Directives(List.of()), job);
    if (NumericKeys.areRuledOutBy(mapper, job)) {
      ignored.add(NumericKeys.CODE);
    }
  }

  private void requireShipped(ScriptFacts facts, AwkArguments arguments, Span command) {
    for (SourceFile source : facts.parsed().sources()) {
      if (!isInline(source.name()) && !job.files().reachesTasks(source.name())) {
        problems.add(UnshippedFile.problem(command, source.name(), job.files()));
      }
    }
    // Such a script may take its operands as words, and not as files.
    if (facts.names().mentions(SpecialVariable.ARGV)) {
      return;
    }
    for (String operand : arguments.operands()) {
      if (!operand.matches("(?s)\\w+=.*") && !job.files().reachesTasks(operand)) {
        problems.add(UnshippedFile.problem(command, operand, job.files()));
      }
    }
  }

  /** A program on the command line is named for its task, as a job may have three. */
  private static SourceFile sourceFile(Source source, Phase phase) {
    return new SourceFile(
        isInline(source.name()) ? "<" + phase.role() + ">" : source.name(), source.bytes());
  }

  private static boolean isInline(String name) {
    return name.startsWith("<");
  }
}
