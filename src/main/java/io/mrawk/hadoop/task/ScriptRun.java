package io.mrawk.hadoop.task;

import io.mrawk.format.Blocks;
import io.mrawk.format.FilePart;
import io.mrawk.host.Host;
import io.mrawk.host.RecordDivider;
import io.mrawk.job.BadRecordLine;
import io.mrawk.job.Phase;
import io.mrawk.run.CommandLine;
import io.mrawk.run.CompiledScript;
import io.mrawk.run.Failure;
import io.mrawk.run.Run;
import io.mrawk.run.Session;
import io.mrawk.runtime.Option;
import io.mrawk.text.Str;
import java.io.IOException;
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
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.jspecify.annotations.Nullable;

/** The one run of a script that spans a task, or one call on a combiner. */
public final class ScriptRun {

  private final TaskHost host;
  private final Phase phase;
  private final CommandLine arguments;
  private final Run run;
  private final ScriptHost scriptHost = new ScriptHost();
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

  private @Nullable Session session;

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
    CompiledScript program;
    try {
      CommandLine given = CommandLine.parse(words);
      arguments = SharedProperties.isSandboxed(conf) ? given.sandboxed() : given;
      program = job.program(phase.role() + words, () -> compile(shipped));
      run = newRun(program, shipped);
    } catch (Failure e) {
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
    calls = new HostCalls(run);
    output =
        isWholeProgram
            ? null
            : OutputForms.connect(
                combined == null ? host : host.writingTo(combined), phase, run, calls);
    budget = job.budget();
    counters = new ScriptCounters(host.reporter(), budget);
    // Hadoop keeps a task's standard error as its log.
    reporterLines = new ReporterLines(host, counters, System.err);
    errors = RecordDivider.atLines(reporterLines, true);
    files = new TaskFiles(host, calls);
    badRecords = new BadRecordFile(host, files, calls);
    scriptHost.errors = calls.guardErrors(errors);
    if (!arguments.has(Option.SANDBOX)) {
      scriptHost.sideOutputs = new SideOutputs(files, phase);
      // A command may use any file as scratch, and a combiner may see a record any number of times.
      boolean commitsFiles =
          phase != Phase.COMBINE
              && !program.facts().runsCommands()
              && conf.get(FileOutputFormat.OUTDIR) != null;
      scriptHost.workingFiles = commitsFiles ? workingFiles : null;
    }
    if (phase != Phase.COMBINE) {
      run.allowBadRecords(SharedProperties.badRecordAllowance(conf), this::setAside);
    }
  }

  /** The run for a task of a job with {@code -program}. */
  public static ScriptRun ofProgram(TaskHost host, Phase phase) throws IOException {
    return new ScriptRun(host, phase, true);
  }

  private CompiledScript compile(ShippedFiles shipped) {
    return arguments.compile(shipped, TaskEnvironment.of(host.conf(), phase, false));
  }

  private Run newRun(CompiledScript program, ShippedFiles shipped) {
    boolean seesProperties =
        program.readsEnvironment() || program.facts().writesFilesOrRunsCommands();
    Run made = arguments.newRun(program, scriptHost, workingFiles, shipped.workDirectory());
    made.useEnvironment(TaskEnvironment.of(host.conf(), phase, seesProperties));
    return made;
  }

  private void setAside(Failure failure) {
    badRecords.add(
        failure.inputName().equals("-")
            ? place(failure.inputOffset())
            : BadRecordLine.place(failure),
        failure);
  }

  public TaskFiles files() {
    return files;
  }

  public HostCalls calls() {
    return calls;
  }

  /** The file of the task's split, whose reading counts in the task's counters and progress. */
  public SplitFile open(FileSplit split) {
    scriptHost.split = new SplitFile(host, calls, split);
    return scriptHost.split;
  }

  /** Starts a session, and has the work drive it and give its exit status. */
  public void inSession(OutputStream printed, ToIntFunction<Session> work) throws IOException {
    supervise(
        true,
        () -> {
          scriptHost.output = printed;
          try (Session started = run.session(true, false).begin()) {
            return work.applyAsInt(started);
          }
        });
  }

  CommandLine arguments() {
    return arguments;
  }

  /** Ends a run that is pushed its input, without END. */
  void abandon() {
    if (session != null) {
      session.close();
    }
  }

  /** Runs the script as far as it can go with this much more text. */
  void push(Str text, boolean isLast) throws IOException {
    supervise(
        isLast,
        () -> {
          session = session == null ? run.session(false, false).begin() : session;
          session.push(text);
          return isLast ? session.finish() : 0;
        });
  }

  /** Runs the script on the text that Streaming would make of Hadoop's records. */
  void execute(Blocks records) throws IOException {
    scriptHost.split = null;
    executeOn(sources -> sources.read(() -> calls.call(true, records::next)));
  }

  /** Runs the script on the lines of a split. */
  void execute(FilePart lines) throws IOException {
    executeOn(sources -> sources.readSplit(lines, true, scriptHost));
  }

  private void executeOn(Host.Input input) throws IOException {
    scriptHost.source = input;
    supervise(true, () -> run.execute());
  }

  /** Says where in the task's input a record lay, given its offset as the script read it. */
  private String place(long offset) {
    if (scriptHost.split != null) {
      return scriptHost.split.describe(offset);
    }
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
    } catch (Failure e) {
      // A failure of Hadoop's cancels the run, so any other error came before it.
      if (!e.isCancelled() || calls.failure() == null) {
        throw failure(describe(e), e.isCancelled() ? null : e.getCause());
      }
    }
    HostCalls.FirstFailure first = calls.failure();
    if (first != null) {
      throw hostFailure(
          first.reading() ? "read " + place(-1) : "write " + destination(), first.cause());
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

  private String describe(Failure error) {
    String message = String.valueOf(error.getMessage());
    return error.inputName().equals("-")
        ? message + "\n  input: " + place(error.inputOffset())
        : message;
  }

  private TaskFailure failure(String message, @Nullable Throwable cause) {
    String log = SharedProperties.isLocal(host.conf()) ? "" : reporterLines.lastLines();
    return new TaskFailure("the " + phase.role() + " failed:\n" + message + log, cause);
  }
}
