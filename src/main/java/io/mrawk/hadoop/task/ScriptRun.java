package io.mrawk.hadoop.task;

import io.mrawk.AwkArguments;
import io.mrawk.AwkException;
import io.mrawk.AwkProgram;
import io.mrawk.AwkRun;
import io.mrawk.AwkSession;
import io.mrawk.NamedOutputs;
import io.mrawk.RunException;
import io.mrawk.job.BadRecordLine;
import io.mrawk.job.Phase;
import io.mrawk.runtime.record.PartOfFile;
import io.mrawk.runtime.record.RecordDivider;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Future;
import java.util.function.IntSupplier;
import java.util.function.ToIntFunction;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSError;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.jspecify.annotations.Nullable;

/** The one run of a script that spans a task, or one call on a combiner. */
public final class ScriptRun {
  /** Says where in the task's input a record lay, given its offset in the script's stream. */
  @FunctionalInterface
  interface Place {
    String describe(long offset);
  }

  private final TaskHost host;
  private final Phase phase;
  private final AwkArguments arguments;
  private final AwkRun run;
  private final @Nullable SortedOutput combined;

  /** Null if the script writes its part files itself. */
  private final @Nullable RecordDivider output;

  private final CounterBudget budget;
  private final ScriptCounters counters;
  private final ReporterLines reporterLines;
  private final RecordDivider errors;
  private final HostCalls calls;
  private final TaskFiles files;
  private final WorkingFiles workingFiles;
  private final BadRecordFile badRecords;
  private Place place = this::wholeInput;
  private @Nullable AwkSession session;

  ScriptRun(TaskHost host, Phase phase) throws IOException {
    this(host, phase, false);
  }

  private ScriptRun(TaskHost host, Phase phase, boolean isWholeProgram) throws IOException {
    this.host = host;
    this.phase = phase;
    Configuration conf = host.conf();
    JobState job = JobState.of(conf);
    List<String> words = JobRules.words(conf, phase);
    ShippedFiles shipped = new ShippedFiles(conf);
    workingFiles = new WorkingFiles(conf, shipped);
    AwkProgram program;
    try {
      AwkArguments given = AwkArguments.parse(words);
      arguments = SharedProperties.isSandboxed(conf) ? given.sandboxed() : given;
      program = job.program(phase.role() + words, () -> compile(shipped));
      run = newRun(program, shipped);
    } catch (AwkException e) {
      throw new TaskFailure("the " + phase.role() + " does not compile:\n" + e.getMessage());
    }
    if (!isWholeProgram) {
      JobRules.checkTask(host, phase, arguments);
    }
    if (!isWholeProgram && phase == Phase.MAP) {
      JobRules.checkPrintedHeader(conf, arguments);
      CsvKeys.checkReaders(host);
    }
    combined =
        phase == Phase.COMBINE ? new SortedOutput(((JobConf) conf).getOutputKeyComparator()) : null;
    output =
        isWholeProgram
            ? null
            : OutputForms.of(
                combined == null ? host : host.writingTo(combined),
                phase,
                arguments,
                run::outputFieldSeparator);
    budget = job.budget();
    counters = new ScriptCounters(host.reporter(), budget);
    // Hadoop keeps a task's standard error as its log.
    reporterLines = new ReporterLines(host, counters, System.err);
    errors = RecordDivider.atLines(reporterLines, true);
    calls = new HostCalls(run);
    files = new TaskFiles(host, calls);
    badRecords = new BadRecordFile(host, files, calls);
    run.errors(calls.guardErrors(errors));
    if (output != null) {
      run.output(calls.guard(output));
    }
    if (!arguments.isSandboxed()) {
      run.namedOutputs(namedOutputs(program));
    }
    if (phase != Phase.COMBINE) {
      run.allowBadRecords(SharedProperties.badRecordAllowance(conf), this::setAside);
    }
  }

  /** The run for a task of a job with {@code -program}. */
  public static ScriptRun ofProgram(TaskHost host, Phase phase) throws IOException {
    return new ScriptRun(host, phase, true);
  }

  private AwkProgram compile(ShippedFiles shipped) {
    return arguments.compile(shipped, TaskEnvironment.of(host.conf(), phase, false));
  }

  private AwkRun newRun(AwkProgram program, ShippedFiles shipped) {
    boolean seesProperties = program.readsEnvironment() || program.writesFilesOrRunsCommands();
    return arguments
        .newRun(program, workingFiles, shipped.workDirectory())
        .maxMemory(Long.MAX_VALUE)
        .environment(TaskEnvironment.of(host.conf(), phase, seesProperties));
  }

  private NamedOutputs namedOutputs(AwkProgram program) {
    SideOutputs sideOutputs = new SideOutputs(files, phase);
    // A command may use any file as scratch, and a combiner may see a record any number of times.
    boolean commitsFiles =
        phase != Phase.COMBINE
            && !program.facts().runsCommands()
            && host.conf().get(FileOutputFormat.OUTDIR) != null;
    return (name, append) -> {
      OutputStream sideOutput = sideOutputs.open(name, append);
      if (sideOutput == null && commitsFiles) {
        workingFiles.expectPrint(name, append);
      }
      return sideOutput;
    };
  }

  private void setAside(RunException failure) {
    badRecords.add(
        failure.inputName().equals("-")
            ? calls.call(true, () -> place.describe(failure.inputOffset()))
            : BadRecordLine.place(failure),
        failure);
  }

  public TaskFiles files() {
    return files;
  }

  public HostCalls calls() {
    return calls;
  }

  /** Starts a session, and has the work drive it and give its exit status. */
  public void inSession(OutputStream printed, ToIntFunction<AwkSession> work) throws IOException {
    supervise(
        true,
        () -> {
          try (AwkSession started = run.output(printed).start()) {
            return work.applyAsInt(started);
          }
        });
  }

  AwkArguments arguments() {
    return arguments;
  }

  /** Ends a run that is pushed its input, without END. */
  void abandon() {
    if (session != null) {
      session.close();
    }
  }

  /** Runs the script as far as it can go with this much more text. */
  void push(byte[] text, boolean isLast) throws IOException {
    supervise(
        isLast,
        () -> {
          session = session == null ? run.startOnText() : session;
          session.push(text);
          return isLast ? session.finish().exitStatus() : 0;
        });
  }

  /** Runs the script on records that cannot be traced to a position. */
  void execute(InputStream input) throws IOException {
    executeGuarded(calls.guard(input));
  }

  /** Runs the script on a part of a file. Both callbacks take an offset in the script's stream. */
  void execute(InputStream input, Place places, PartOfFile.LineFinder lines) throws IOException {
    place = places;
    executeGuarded(
        new PartOfFile(calls.guard(input), offset -> calls.call(true, () -> lines.lineAt(offset))));
  }

  private void executeGuarded(InputStream input) throws IOException {
    supervise(true, () -> run.input(input).execute().exitStatus());
  }

  private String wholeInput(long offset) {
    Configuration conf = host.conf();
    String input =
        phase == Phase.MAP && conf.get(MRJobConfig.MAP_INPUT_FILE) != null
            ? conf.get(MRJobConfig.MAP_INPUT_FILE)
                + ", the split from byte "
                + conf.get(MRJobConfig.MAP_INPUT_START)
            : "the " + phase.role() + "'s records in " + conf.get(MRJobConfig.TASK_ID);
    return offset < 0 ? input : input + ", after " + offset + " bytes of lines";
  }

  /**
   * Keeps the task alive through a step of the script's, which gives the exit status if it is the
   * last.
   */
  private void supervise(boolean isLast, IntSupplier step) throws IOException {
    TaskTimeout timeout = new TaskTimeout(host.conf(), run);
    Future<?> heartbeat = Heartbeat.start(() -> beat(timeout));
    try {
      calls.asUser(
          () -> {
            int status = runScript(step);
            heartbeat.cancel(false);
            if (isLast) {
              finish(status);
            }
            return status;
          });
    } finally {
      heartbeat.cancel(false);
      counters.report();
    }
  }

  private int runScript(IntSupplier step) throws TaskFailure {
    int status = 0;
    try {
      status = step.getAsInt();
    } catch (RunException e) {
      // A failure of Hadoop's cancels the run, so any other error came before it.
      if (!e.isCancelled() || calls.failure() == null) {
        throw failure(describe(e, place), e.isCancelled() ? null : e.getCause());
      }
    }
    HostCalls.Failure first = calls.failure();
    if (first != null) {
      throw hostFailure(
          first.reading() ? "read " + place.describe(-1) : "write " + destination(), first.cause());
    }
    return status;
  }

  private void finish(int status) throws IOException {
    errors.finish();
    if (status != 0 && host.conf().getBoolean("stream.non.zero.exit.is.failure", true)) {
      throw failure("the script exited with status " + status, null);
    }
    badRecords.finish();
    budget.share(host.conf());
    try {
      files.close();
      workingFiles.commit(files);
      if (output != null) {
        output.finish();
      }
      if (combined != null) {
        combined.drainTo(host.output());
      }
    } catch (HostCalls.Failed e) {
      throw hostFailure(
          "write " + outputDirectory(), Objects.requireNonNull(calls.failure()).cause());
    } catch (IOException | FSError e) {
      throw hostFailure("write " + destination(), e);
    }
  }

  private void beat(TaskTimeout timeout) {
    counters.report();
    // A script that waits for a command lives on, as in Streaming, while that command prints.
    boolean called = calls.takeActivity();
    boolean active = run.hasReadOrPrinted() || called;
    // While the script waits for Hadoop, it is for Hadoop to show that the task is alive.
    boolean waiting = calls.isWaiting();
    timeout.check(active || waiting);
    if (active || !waiting) {
      host.reporter().progress();
    }
  }

  private String destination() {
    return phase == Phase.REDUCE
            || output == null
            || host.conf().getInt(MRJobConfig.NUM_REDUCES, 1) == 0
        ? outputDirectory()
        : "its output to the shuffle";
  }

  private String outputDirectory() {
    return "its output to " + host.conf().get(FileOutputFormat.OUTDIR, "the output format");
  }

  private TaskFailure hostFailure(String action, Throwable cause) {
    if (cause instanceof TaskFailure ours) {
      return ours;
    }
    Throwable told =
        cause instanceof FSError && cause.getCause() != null ? cause.getCause() : cause;
    String reason =
        told instanceof IOException && told.getMessage() != null
            ? told.getMessage()
            : told.toString();
    return failure("cannot " + action + ": " + reason, cause);
  }

  private static String describe(RunException error, Place place) {
    String message = String.valueOf(error.getMessage());
    return error.inputName().equals("-")
        ? message + "\n  input: " + place.describe(error.inputOffset())
        : message;
  }

  private TaskFailure failure(String message, @Nullable Throwable cause) {
    String log = SharedProperties.isLocal(host.conf()) ? "" : reporterLines.lastLines();
    return new TaskFailure("the " + phase.role() + " failed:\n" + message + log, cause);
  }
}
