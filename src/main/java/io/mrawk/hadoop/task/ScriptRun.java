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
  private final CommandLine arguments;
  private final Run run;
  private final ScriptHost scriptHost = new ScriptHost();
  private final @Nullable SortedOutput combined;

  /** Null if the script writes its part files itself. */
  private final @Nullable RecordDivider output;

  private final ScriptCounters counters;
  private final ScriptFailures failures;
  private final RecordDivider errors;
  private final HostCalls calls;
  private final TaskFiles files;
  private final WorkingFiles workingFiles;
  private final BadRecordFile badRecords;

  private final TaskProfile profile;
  private @Nullable Session session;

  ScriptRun(TaskContext task, Phase phase) throws IOException {
    this(task, phase, false);
  }

  private ScriptRun(TaskContext task, Phase phase, boolean isWholeProgram) throws IOException {
    this.task = task;
    this.phase = phase;
    Configuration conf = task.conf();
    JobState job = JobState.of(conf);
    List<String> words = JobRules.words(conf, phase);
    ShippedFiles shipped = new ShippedFiles(conf);
    workingFiles = new WorkingFiles(conf, shipped);
    profile = new TaskProfile(task, isWholeProgram ? Phase.MAP : phase);
    CompiledScript program;
    try {
      CommandLine given = CommandLine.parse(words);
      arguments = SharedProperties.isSandboxed(conf) ? given.sandboxed() : given;
      program =
          job.program(
              phase.role() + words,
              () -> {
                CompiledScript plain =
                    arguments.compile(shipped, TaskEnvironment.of(conf, phase, false));
                return profile.isWanted() ? plain.profiled() : plain;
              });
      run = newRun(program, shipped);
    } catch (Failure e) {
      throw new TaskFailure("the " + phase.role() + " does not compile:\n" + e.getMessage());
    }
    if (!isWholeProgram) {
      JobRules.checkTask(task, phase, arguments);
    }
    if (!isWholeProgram && phase == Phase.MAP) {
      JobRules.checkPrintedHeader(conf, arguments);
      CsvKeys.checkReaders(task);
    }
    combined =
        phase == Phase.COMBINE ? new SortedOutput(((JobConf) conf).getOutputKeyComparator()) : null;
    calls = new HostCalls(run);
    output =
        isWholeProgram
            ? null
            : OutputForms.divider(
                combined == null ? task : task.writingTo(combined), phase, run, calls);

    if (output != null) {
      scriptHost.output = calls.guard(output);
    }
    counters = new ScriptCounters(task);
    // Hadoop keeps a task's standard error as its log.
    ReporterLines reporterLines = new ReporterLines(task, counters, System.err);
    failures = new ScriptFailures(task, phase, scriptHost, reporterLines);
    errors = RecordDivider.atLines(reporterLines, true);
    files = new TaskFiles(task, calls);
    badRecords = new BadRecordFile(task, files, calls);
    scriptHost.errors = calls.guardErrors(errors);
    if (!arguments.has(Option.SANDBOX)) {
      collectPrintedFiles(program);
    }
    if (phase != Phase.COMBINE) {
      run.allowBadRecords(
          SharedProperties.badRecordAllowance(conf),
          bad -> badRecords.add(failures.place(bad), bad));
    }
  }

  /** The run for a task of a job with {@code -program}. */
  public static ScriptRun ofProgram(TaskContext task, Phase phase) throws IOException {
    return new ScriptRun(task, phase, true);
  }

  private Run newRun(CompiledScript program, ShippedFiles shipped) {
    boolean seesProperties =
        program.readsEnvironment() || program.facts().writesFilesOrRunsCommands();
    Run made = arguments.newRun(program, scriptHost, workingFiles, shipped.workDirectory());
    made.useEnvironment(TaskEnvironment.of(task.conf(), phase, seesProperties));
    return made;
  }

  private void collectPrintedFiles(CompiledScript program) {
    scriptHost.sideOutputs = new SideOutputs(files, phase);
    // A command may use any file as scratch, and a combiner may see a record any number of times.
    workingFiles.areCommitted =
        phase != Phase.COMBINE
            && !program.facts().runsCommands()
            && task.conf().get(FileOutputFormat.OUTDIR) != null;
    scriptHost.workingFiles = workingFiles;
  }

  public TaskFiles files() {
    return files;
  }

  public HostCalls calls() {
    return calls;
  }

  /** The file of the task's split, whose reading counts in the task's counters and progress. */
  public SplitFile open(FileSplit split) {
    scriptHost.split = new SplitFile(task, calls, split);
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
          scriptHost.inputHasNoHead = true;
          session = session == null ? run.session(false, false).begin() : session;
          session.push(text);
          return isLast ? session.finish() : 0;
        });
  }

  /** Runs the script on the text that Streaming would make of Hadoop's records. */
  void execute(Blocks records) throws IOException {
    scriptHost.split = null;
    scriptHost.inputHasNoHead = true;
    executeOn(sources -> sources.read(() -> calls.call(true, records::next)));
  }

  /** Runs the script on the lines of a split. */
  void execute(FilePart lines) throws IOException {
    executeOn(sources -> sources.readSplit(lines, true, scriptHost));
  }

  private void executeOn(Host.Input input) throws IOException {
    scriptHost.source = input;
    supervise(true, run::execute);
  }

  /**
   * Keeps the task alive through a step of the script's, which gives the exit status if it is the
   * last.
   */
  private void supervise(boolean isLast, IntSupplier step) throws IOException {
    Future<?> heartbeat = new Heartbeat(task, run, calls).start(counters);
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
      counters.report();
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
    JobState.of(task.conf()).budget().share(task.conf());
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
}
