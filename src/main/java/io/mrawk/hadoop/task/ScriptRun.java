package io.mrawk.hadoop.task;

import io.mrawk.analysis.SpecialVariable;
import io.mrawk.format.Blocks;
import io.mrawk.format.FilePart;
import io.mrawk.hadoop.task.context.HostCalls;
import io.mrawk.hadoop.task.context.JobState;
import io.mrawk.hadoop.task.context.SharedProperties;
import io.mrawk.hadoop.task.context.TaskContext;
import io.mrawk.hadoop.task.context.TaskFailure;
import io.mrawk.hadoop.task.form.CsvKeys;
import io.mrawk.hadoop.task.form.OutputForms;
import io.mrawk.host.Host;
import io.mrawk.host.RecordDivider;
import io.mrawk.job.Phase;
import io.mrawk.run.CommandLine;
import io.mrawk.run.CompiledScript;
import io.mrawk.run.Failure;
import io.mrawk.run.Run;
import io.mrawk.run.Session;
import io.mrawk.runtime.Fault;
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
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.jspecify.annotations.Nullable;

/** The one run of a script that spans a task, or one call on a combiner. */
public final class ScriptRun {

  private final TaskContext task;
  private final Phase phase;
  final CommandLine arguments;
  private final Run run;
  private final Host host = new TaskHost();
  private final @Nullable SortedOutput combined;

  /** Null if the script writes its part files itself. */
  private final @Nullable RecordDivider output;

  private final ReporterLines reporterLines;
  private final ScriptFailures failures;
  private final RecordDivider errors;
  public final HostCalls calls;
  public final TaskFiles files;
  private final WorkingFiles workingFiles;
  private final BadRecordFile badRecords;

  private final TaskProfile profile;
  private @Nullable Session session;

  /** Null in the sandbox. */
  private @Nullable SideOutputs sideOutputs;

  /** Null if Hadoop's own reader gives the records, and counts them. */
  private @Nullable SplitFile split;

  ScriptRun(TaskContext task, Phase phase) throws IOException {
    this(task, phase, false);
  }

  /** A task of a job with {@code -program} writes its part files itself. */
  public ScriptRun(TaskContext task, Phase phase, boolean isWholeProgram) throws IOException {
    this.task = task;
    this.phase = phase;
    Configuration conf = task.conf();

    List<String> words = JobRules.words(conf, phase);
    ShippedFiles shipped = new ShippedFiles(conf);
    workingFiles = new WorkingFiles(conf, shipped);
    profile = new TaskProfile(task, isWholeProgram ? Phase.MAP : phase);
    CompiledScript program;
    try {
      CommandLine given = CommandLine.parse(words);
      arguments = SharedProperties.isSandboxed(conf) ? given.sandboxed() : given;
      program = JobState.of(conf).program(phase.role() + words, () -> compile(shipped));
      run = newRun(program, shipped);
    } catch (Failure e) {
      throw new TaskFailure("the " + phase.role() + " does not compile:\n" + e.getMessage());
    }
    combined =
        phase == Phase.COMBINE ? new SortedOutput(((JobConf) conf).getOutputKeyComparator()) : null;
    calls = new HostCalls(run);
    output = isWholeProgram ? null : recordsOfOutput();
    // Hadoop keeps a task's standard error as its log.
    reporterLines = new ReporterLines(task, System.err);
    failures = new ScriptFailures(task, phase, () -> split, reporterLines);
    errors = RecordDivider.atLines(reporterLines, true);
    files = new TaskFiles(task, calls);
    badRecords = new BadRecordFile(task, files, calls);
    host.errors = calls.guardErrors(errors);
    if (!arguments.has(Option.SANDBOX)) {
      sideOutputs = new SideOutputs(files, phase);
      // A command may use any file as scratch, and a combiner may see a record any number of times.
      workingFiles.areCommitted =
          phase != Phase.COMBINE
              && !program.facts().runsCommands()
              && conf.get(FileOutputFormat.OUTDIR) != null;
    }
    if (phase != Phase.COMBINE) {
      run.allowBadRecords(
          SharedProperties.badRecordAllowance(conf),
          bad -> badRecords.add(failures.place(bad), bad));
    }
  }

  private RecordDivider recordsOfOutput() throws TaskFailure {
    JobRules.checkTask(task, phase, arguments);
    if (phase == Phase.MAP) {
      JobRules.checkPrintedHeader(task.conf(), arguments);
      CsvKeys.checkReaders(task);
    }
    TaskContext target = combined == null ? task : task.writingTo(combined);
    RecordDivider divider = OutputForms.divider(target, phase, run, calls);
    host.output = calls.guard(divider);
    return divider;
  }

  private CompiledScript compile(ShippedFiles shipped) {
    CompiledScript plain =
        arguments.compile(shipped, TaskEnvironment.of(task.conf(), phase, false));
    return profile.isWanted() ? plain.profiled() : plain;
  }

  private Run newRun(CompiledScript program, ShippedFiles shipped) {
    boolean seesProperties =
        program.readsEnvironment() || program.facts().writesFilesOrRunsCommands();
    Run made = arguments.newRun(program, host, workingFiles, shipped.workDirectory);
    made.useEnvironment(TaskEnvironment.of(task.conf(), phase, seesProperties));
    return made;
  }

  /** The file of the task's split, whose reading counts in the task's counters and progress. */
  public SplitFile open(FileSplit range) {
    split = new SplitFile(task, calls, range);
    return split;
  }

  /** Starts a session, and has the work drive it and give its exit status. */
  public void inSession(OutputStream printed, ToIntFunction<Session> work) throws IOException {
    supervise(
        true,
        () -> {
          host.output = printed;
          try (Session started = run.session(true, false).begin()) {
            return work.applyAsInt(started);
          }
        });
  }

  /** Whether the format of the task's input is known only once the script runs. */
  boolean setsInputMode() {
    return run.script.facts().sees(SpecialVariable.INPUTMODE)
        || arguments.variables().containsKey(SpecialVariable.INPUTMODE.name());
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
          host.inputHasNoHead = true;
          session = session == null ? run.session(false, false).begin() : session;
          session.push(text);
          return isLast ? session.finish() : 0;
        });
  }

  /** Runs the script on the text that Streaming would make of Hadoop's records. */
  void execute(Blocks records) throws IOException {
    split = null;
    host.inputHasNoHead = true;
    host.source = sources -> sources.read(() -> calls.call(true, records::next));
    supervise(true, run::execute);
  }

  /** Runs the script on the lines of a split. */
  void execute(FilePart lines) throws IOException {
    host.source = sources -> sources.readSplit(lines, true, host);
    supervise(true, run::execute);
  }

  /**
   * Keeps the task alive through a step of the script's, which gives the exit status if it is the
   * last.
   */
  private void supervise(boolean isLast, IntSupplier step) throws IOException {
    Future<?> heartbeat = new Heartbeat(task, run, calls, reporterLines).start();
    try {
      calls.asUser(
          () -> {
            int status = runScript(step);
            heartbeat.cancel(false);
            if (isLast) {
              profile.save(run);
              finish(status);
            }
            return status;
          });
    } finally {
      heartbeat.cancel(false);
      reporterLines.report();
    }
  }

  private int runScript(IntSupplier step) throws IOException {
    int status = 0;
    try {
      status = step.getAsInt();
    } catch (Failure e) {
      // A failure of Hadoop's cancels the run, so any other error came before it.
      if (!e.isCancelled || calls.failure() == null) {
        if (SharedProperties.isLocal(task.conf())) {
          // A test that expects the failure still covers the lines that led to it.
          profile.save(run);
        }
        throw failures.of(e);
      }
    } catch (Fault | HostCalls.Failed e) {
      // The footer of a Parquet file is read as the run is set up, before it can word a failure.
      if (calls.failure() == null) {
        throw failures.of(String.valueOf(e.getMessage()), e);
      }
    }
    HostCalls.FirstFailure first = calls.failure();
    if (first != null) {
      throw first.reading()
          ? failures.cannotRead(first.cause())
          : failures.cannotWrite(shuffles(), first.cause());
    }
    return status;
  }

  private void finish(int status) throws IOException {
    errors.finish();
    if (status != 0 && task.conf().getBoolean("stream.non.zero.exit.is.failure", true)) {
      throw failures.of("the script exited with status " + status, null);
    }
    badRecords.finish();
    JobState.of(task.conf()).budget.share(task.conf());
    try {
      files.close();
      workingFiles.commit(files);
      if (output != null) {
        output.finish();
      }
      if (combined != null) {
        combined.drainTo(task.output());
      }
    } catch (HostCalls.Failed e) {
      throw failures.cannotWrite(false, Objects.requireNonNull(calls.failure()).cause());
    } catch (IOException | FSError e) {
      throw failures.cannotWrite(shuffles(), e);
    }
  }

  private boolean shuffles() {
    return output != null && !task.writesJobOutput(phase);
  }

  /** Gives the script its side outputs, and the task's counters and progress for its input. */
  private final class TaskHost extends Host {
    @Override
    public @Nullable OutputStream namedOutput(String name, boolean append) throws IOException {
      OutputStream sideOutput = sideOutputs == null ? null : sideOutputs.open(name, append);
      if (sideOutput == null && sideOutputs != null) {
        workingFiles.expectPrint(name, append);
      }
      return sideOutput;
    }

    @Override
    public List<FilePart> jobFiles() {
      return ParquetInput.allOf(task, calls);
    }

    @Override
    public void countInput(long lines, long bytes) throws IOException {
      if (split != null) {
        split.count(lines, bytes);
      }
    }
  }
}
