package io.mrawk.hadoop.driver;

import io.mrawk.hadoop.AwkCombiner;
import io.mrawk.hadoop.AwkMapRunner;
import io.mrawk.hadoop.AwkMapper;
import io.mrawk.hadoop.AwkReducer;
import io.mrawk.hadoop.client.JobRefusal;
import io.mrawk.hadoop.client.PhasePlan;
import io.mrawk.hadoop.client.PhasePlan.Kind;
import io.mrawk.hadoop.client.Shipment;
import io.mrawk.hadoop.shuffle.FastShuffle;
import io.mrawk.hadoop.shuffle.KeyFieldComparator;
import io.mrawk.hadoop.task.JobRules;
import io.mrawk.hadoop.task.TaskEnvironment;
import io.mrawk.hadoop.task.context.SharedProperties;
import io.mrawk.hadoop.task.context.TaskContext;
import io.mrawk.hadoop.task.context.TaskFailure;
import io.mrawk.hadoop.task.form.OutputForms;
import io.mrawk.job.AwkCommand;
import io.mrawk.job.KeySeparator;
import io.mrawk.job.Phase;
import io.mrawk.job.PhaseScript;
import io.mrawk.job.ShellWords;
import io.mrawk.job.StreamingJob;
import io.mrawk.job.StreamingWords;
import io.mrawk.run.CommandLine;
import io.mrawk.run.CompiledScript;
import io.mrawk.run.Failure;
import io.mrawk.run.ProcessEnvironment;
import io.mrawk.runtime.Option;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.streaming.PipeMapRed;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether a phase's command runs in the JVM, compiles it, and sets the job up for it.
 *
 * @param compiled gets the script of each phase that is planned
 */
record PhasePlanner(
    JobConf job, Shipment shipment, boolean isWholeProgram, Map<Phase, PhaseScript> compiled) {
  private static final String RESOLVER = "stream.io.identifier.resolver.class";

  /** What the command line calls a phase. */
  private String role(Phase phase) {
    return isWholeProgram ? WholeProgram.ROLE : phase.role();
  }

  /** Streaming sets a job's key and value types only for a mapper that is a command. */
  static @Nullable String asCommand(@Nullable String mapper) {
    return AwkMapper.class.getName().equals(mapper) ? "awk" : mapper;
  }

  /** {@code given} is the value of the phase's option, if the command line has it. */
  PhasePlan plan(Phase phase, @Nullable String given) throws TaskFailure {
    Class<?> task = taskClass(phase);
    if (ourClass(phase).getName().equals(given) || task == ourClass(phase)) {
      List<String> words = JobRules.words(job, phase);
      return awk(phase, ShellWords.join(words), new AwkCommand.InJvm(words, Map.of()));
    }
    // Streaming passes records through an empty -combiner or -reducer.
    if (given == null || given.isEmpty() || !PipeMapRed.class.isAssignableFrom(task)) {
      return new PhasePlan(phase, Kind.JAVA, task.getName(), "runs in the JVM, as a Java class");
    }
    AwkCommand command =
        AwkCommand.of(given, shipment::read, TaskEnvironment.commandVariables(job));
    job.unset(phase.argumentsSetting());
    if (command instanceof AwkCommand.Forked forked) {
      return fork(phase, given, forked.reason());
    }
    Optional<String> misquoting = StreamingWords.misquoting(given);
    if (misquoting.isPresent()) {
      throw new JobRefusal("-" + role(phase) + ": " + misquoting.get());
    }
    return job.get(RESOLVER) != null
        ? fork(phase, given, RESOLVER + " gives records a form of its own")
        : awk(phase, given, (AwkCommand.InJvm) command);
  }

  private PhasePlan awk(Phase phase, String given, AwkCommand.InJvm command) throws TaskFailure {
    boolean mayFork = job.get(phase.argumentsSetting()) == null;
    CommandLine arguments;
    CompiledScript program;
    try {
      CommandLine parsed = CommandLine.parse(command.words());
      String asked = mayFork ? questionToAwk(parsed) : null;
      if (asked != null) {
        return fork(phase, given, asked);
      }
      arguments = SharedProperties.isSandboxed(job) ? parsed.sandboxed() : parsed;
      program = isOnlyOnNodes(arguments) ? null : arguments.compile(shipment, environment(command));
    } catch (Failure e) {
      String message = String.valueOf(e.getMessage());
      if (e.isUnsupported && mayFork) {
        String first = message.lines().findFirst().orElse("");
        return fork(phase, given, first.replaceFirst("(mrawk: )?error: ", ""));
      }
      throw new JobRefusal(
          "the %s does not compile:\n%s%s"
              .formatted(role(phase), message.stripTrailing(), help(given, command)));
    }
    checkOperands(phase, arguments);
    if (program != null) {
      compiled.put(phase, new PhaseScript(arguments, program));
    }
    String reason = mayFork ? reasonToFork(program, arguments) : null;
    if (reason != null) {
      return fork(phase, given, reason);
    }
    install(phase, command, arguments);
    JobRules.checkTask(TaskContext.discarding(job), phase, arguments);
    if (program == null) {
      return new PhasePlan(
          phase, Kind.AWK, given, "runs in the JVM, unchecked: its script is not on this machine");
    }
    Kind kind = program.facts().writesFilesOrRunsCommands() ? Kind.AWK : Kind.CONTAINED_AWK;
    return new PhasePlan(
        phase, kind, given, "runs in the JVM, as it is awk", program.readsEnvironment());
  }

  private static @Nullable String questionToAwk(CommandLine arguments) {
    if (arguments.has(Option.HELP) || arguments.has(Option.VERSION)) {
      return "it asks about the awk that is installed";
    }
    return arguments.has(Option.PROFILE)
        ? "it asks for gawk's profile; -profile FILE gives one of the job"
        : null;
  }

  private void checkOperands(Phase phase, CommandLine arguments) {
    for (String operand : arguments.operands()) {
      if (operand.matches("\\|.*|\\d?>.*|<|&&")) {
        throw new JobRefusal(
            "-%s: Streaming is no shell, so awk would take '%s' for a file; ship the command as a script, and run that with sh"
                .formatted(role(phase), operand));
      }
    }
  }

  /** The program is null if its script is only on the nodes. */
  private @Nullable String reasonToFork(@Nullable CompiledScript program, CommandLine arguments) {
    if (program == null) {
      return arguments.has(Option.MAWK)
          ? "its script is not on this machine, and may need mawk itself"
          : null;
    }
    // The commands of a forked awk inherit its input, and those of a script in the JVM cannot.
    return program.facts().leavesInputToCommands() && !SharedProperties.isSandboxed(job)
        ? "the script leaves its input to the commands that it runs"
        : null;
  }

  private Map<String, String> environment(AwkCommand.InJvm command) {
    Map<String, String> environment = new HashMap<>(ProcessEnvironment.read());
    environment.putAll(TaskEnvironment.commandVariables(job));
    environment.putAll(command.environment());
    return environment;
  }

  /** A cluster's nodes may have a script installed that the client lacks. */
  private boolean isOnlyOnNodes(CommandLine arguments) {
    return !SharedProperties.isLocal(job)
        && arguments.scriptFiles().stream()
            .map(Path::of)
            .anyMatch(script -> script.isAbsolute() && !Files.exists(script));
  }

  private String help(String given, AwkCommand.InJvm command) {
    List<String> words = command.words();
    for (int i = 1; i < words.size(); i++) {
      if (words.get(i - 1).equals("-f") && shipment.read(words.get(i)).isEmpty()) {
        return "\n  help: ship "
            + words.get(i)
            + " with -files; a task finds a shipped file under its base name or #alias";
      }
    }
    return words.contains("-f") || !given.matches("(?s).*(['\"{]).*") || words.size() < 2
        ? ""
        : "\n  help: Streaming split the command into the words " + ShellWords.join(words);
  }

  private PhasePlan fork(Phase phase, String given, String reason) {
    if (SharedProperties.isSandboxed(job)) {
      throw new JobRefusal(
          "%s is set, but the %s would run as a process, outside the sandbox: %s"
              .formatted(SharedProperties.SANDBOX, role(phase), reason));
    }
    return new PhasePlan(phase, Kind.FORK, given, "forks, as " + reason);
  }

  private void install(Phase phase, AwkCommand.InJvm command, CommandLine arguments) {
    job.set(phase.argumentsSetting(), ShellWords.join(command.words()));
    if (!command.environment().isEmpty()) {
      List<String> assignments =
          command.environment().entrySet().stream().map(Object::toString).sorted().toList();
      job.set(phase.environmentSetting(), ShellWords.join(assignments));
    }
    switch (phase) {
      case MAP -> {
        job.setMapperClass(AwkMapper.class);
        // Streaming's own runner casts the mapper to PipeMapper.
        job.setMapRunnerClass(AwkMapRunner.class);
        if (arguments.has(Option.RECURSIVE)) {
          job.setBoolean(FileInputFormat.INPUT_DIR_RECURSIVE, true);
        }
      }
      case COMBINE -> job.setCombinerClass(AwkCombiner.class);
      case REDUCE -> {
        job.setReducerClass(AwkReducer.class);
        // Unless they are set, the map's types follow the job's.
        job.setMapOutputKeyClass(job.getMapOutputKeyClass());
        job.setMapOutputValueClass(job.getMapOutputValueClass());
        job.setOutputKeyClass(OutputForms.keyClass(job, phase));
        job.setOutputValueClass(OutputForms.valueClass(job, phase));
      }
    }
  }

  private Class<?> taskClass(Phase phase) {
    return switch (phase) {
      case MAP -> job.getMapperClass();
      case COMBINE -> Objects.requireNonNull(job.getCombinerClass());
      case REDUCE -> job.getReducerClass();
    };
  }

  private static Class<?> ourClass(Phase phase) {
    return switch (phase) {
      case MAP -> AwkMapper.class;
      case COMBINE -> AwkCombiner.class;
      case REDUCE -> AwkReducer.class;
    };
  }

  /** Brings {@code mrawk.key.separator} to the parts of a job that read only Hadoop's settings. */
  void applyKeySeparator(List<PhasePlan> plans) {
    StreamingJob settings = job::get;
    if (job.get(KeySeparator.SETTING) == null || !settings.hasReducers()) {
      return;
    }
    String separator = settings.keySeparator();
    if (KeySeparator.fitsXml(separator)) {
      job.setIfUnset(StreamingJob.MAP_SEPARATOR, separator);
      job.setIfUnset(StreamingJob.REDUCE_SEPARATOR, separator);
      job.setIfUnset(StreamingJob.KEY_FIELD_SEPARATOR, separator);
      return;
    }
    for (PhasePlan plan : plans) {
      if (plan.kind() == Kind.FORK) {
        throw new JobRefusal(
            "%s is a control character, which Streaming cannot use for a command, and the %s %s: write that phase in awk, or part the key's fields with tabs"
                .formatted(KeySeparator.SETTING, plan.phase().role(), plan.why()));
      }
    }
    FastShuffle.replacePartitioner(job);
    if (job.getTrimmed(MRJobConfig.KEY_COMPARATOR, "")
        .matches("org\\.apache\\.hadoop\\..*\\.KeyFieldBasedComparator")) {
      job.set(MRJobConfig.KEY_COMPARATOR, KeyFieldComparator.class.getName());
    }
  }
}
