package io.mrawk.hadoop.task;

import io.mrawk.AwkArguments;
import io.mrawk.AwkException;
import io.mrawk.AwkProgram;
import io.mrawk.AwkRun;
import io.mrawk.RunException;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.jspecify.annotations.Nullable;

/** The one run of a script that spans a task, or one call on a combiner. */
final class ScriptRun {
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
  private final LineSplitter output;
  private final CounterBudget budget;
  private final ScriptCounters counters;
  private final ReporterLines reporterLines;
  private final LineSplitter errors;

  ScriptRun(TaskHost host, Phase phase) throws TaskFailure {
    this.host = host;
    this.phase = phase;
    Configuration conf = host.conf();
    JobState job = JobState.of(conf);
    List<String> words = JobRules.words(conf, phase);
    try {
      AwkArguments given = AwkArguments.parse(words);
      arguments = Settings.isSandboxed(conf) ? given.sandboxed() : given;
      ShippedFiles files = new ShippedFiles(conf);
      Map<String, String> environment = TaskEnvironment.of(conf, phase, false);
      AwkProgram program =
          job.program(phase.role() + words, () -> arguments.compile(files, environment));
      boolean seesProperties = program.readsEnvironment() || program.writesFilesOrRunsCommands();
      run =
          arguments
              .newRun(program, files, files.workDirectory())
              .environment(seesProperties ? TaskEnvironment.of(conf, phase, true) : environment);
    } catch (AwkException e) {
      throw new TaskFailure("the " + phase.role() + " does not compile:\n" + e.getMessage());
    }
    JobRules.checkTask(host, phase, arguments);
    combined =
        phase == Phase.COMBINE ? new SortedOutput(((JobConf) conf).getOutputKeyComparator()) : null;
    output =
        OutputForms.of(
            combined == null ? host : host.writingTo(combined), phase, arguments.isCsvOutput());
    budget = job.budget();
    counters = new ScriptCounters(host.reporter(), budget);
    // Hadoop keeps a task's standard error as its log.
    reporterLines = new ReporterLines(host, counters, System.err);
    errors = new LineSplitter(reporterLines, true);
  }

  AwkArguments arguments() {
    return arguments;
  }

  void header(byte[] line) {
    run.header(line);
  }

  void cancel() {
    run.cancel();
  }

  /** Runs the script on records that cannot be traced to a position. */
  void execute(InputStream input) throws IOException {
    Configuration conf = host.conf();
    String place =
        phase == Phase.MAP && conf.get(MRJobConfig.MAP_INPUT_FILE) != null
            ? conf.get(MRJobConfig.MAP_INPUT_FILE)
                + ", the split from byte "
                + conf.get(MRJobConfig.MAP_INPUT_START)
            : "the " + phase.role() + "'s records in " + conf.get(MRJobConfig.TASK_ID);
    execute(input, offset -> place);
  }

  void execute(InputStream input, Place place) throws IOException {

    WatchedInput watched = new WatchedInput(input);
    Future<?> heartbeat = Heartbeat.start(this::beat);
    try {
      int status = run.input(watched).output(output).errors(errors).execute().exitStatus();
      errors.finish();
      Exception unread = watched.failure();
      if (unread != null) {
        throw failure("cannot read " + place.describe(-1) + ": " + unread.getMessage(), unread);
      }
      if (status != 0 && host.conf().getBoolean("stream.non.zero.exit.is.failure", true)) {
        throw failure("the script exited with status " + status, null);
      }
      budget.share(host.conf());
      output.finish();
      if (combined != null) {
        combined.drainTo(host.output());
      }
    } catch (RunException e) {
      throw e.getCause() instanceof TaskFailure ours
          ? ours
          : failure(describe(e, place), e.getCause());
    } finally {
      heartbeat.cancel(false);
      counters.report();
    }
  }

  private void beat() {
    counters.report();
    // A script that waits for a command lives on, as in Streaming, while that command prints.
    boolean printed = output.takeActivity();
    boolean logged = errors.takeActivity();
    if (run.hasProgressed() || printed || logged) {
      host.reporter().progress();
    }
  }

  private static String describe(RunException error, Place place) {
    String message = String.valueOf(error.getMessage());
    return error.inputName().equals("-")
        ? message + "\n  input: " + place.describe(error.inputOffset())
        : message;
  }

  private TaskFailure failure(String message, @Nullable Throwable cause) {
    String log = Settings.isLocal(host.conf()) ? "" : reporterLines.lastLines();
    return new TaskFailure("the " + phase.role() + " failed:\n" + message + log, cause);
  }
}
