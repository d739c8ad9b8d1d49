package io.mrawk.hadoop.driver;

import io.mrawk.check.JobChecker;
import io.mrawk.hadoop.client.JobRefusal;
import io.mrawk.hadoop.client.PhasePlan;
import io.mrawk.hadoop.client.Shipment;
import io.mrawk.hadoop.client.TemporaryDirectory;
import io.mrawk.hadoop.client.Terminal;
import io.mrawk.hadoop.codec.Codecs;
import io.mrawk.hadoop.local.LocalRun;
import io.mrawk.hadoop.shuffle.FastShuffle;
import io.mrawk.hadoop.task.JobRules;
import io.mrawk.hadoop.task.ParquetInput;
import io.mrawk.hadoop.task.WholeLineReader;
import io.mrawk.hadoop.task.context.SharedProperties;
import io.mrawk.hadoop.task.context.TaskContext;
import io.mrawk.hadoop.task.form.CsvKeys;
import io.mrawk.job.Phase;
import io.mrawk.job.PhaseScript;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.hadoop.mapred.Counters;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.counters.Limits;
import org.apache.hadoop.streaming.StreamJob;
import org.jspecify.annotations.Nullable;

/**
 * Streaming's own job, with the commands that are awk moved into the JVM. It keeps to the old API,
 * since a reducer of the new one rejects the old formats and renames the part files.
 */
final class AwkStreamJob extends StreamJob {

  private final DriverOptions options;
  private final TemporaryDirectory scratch;

  private final JobProfile profile;
  private final Consumer<Counters> finalCounters;
  private @Nullable LocalRun local;

  AwkStreamJob(
      DriverOptions options,
      TemporaryDirectory scratch,
      JobProfile profile,
      Consumer<Counters> finalCounters) {
    this.options = options;
    this.scratch = scratch;
    this.profile = profile;
    this.finalCounters = finalCounters;
  }

  /** Streaming forks {@code env} here, for a table that a job never reads. */
  @Override
  protected void init() {}

  @Override
  public void exitUsage(boolean detailed) {
    throw new JobRefusal(
        "the command line is not a streaming job: -info lists the options, and a command with arguments needs quotes around it");
  }

  /** Streaming's callers swallow the exception, so the message is printed here. */
  @Override
  public void fail(String message) {
    Terminal.error(message);
    throw new Reported();
  }

  @Override
  protected void setJobConf() throws IOException {
    inputFormatSpec_ = inStreamingPackage(inputFormatSpec_);
    inReaderSpec_ = inStreamingPackage(inReaderSpec_);
    String mapper = mapCmd_;
    mapCmd_ = PhasePlanner.asCommand(mapper);
    if (numReduceTasksSpec_ != null && !numReduceTasksSpec_.matches("\\+?\\d{1,9}")) {
      throw new JobRefusal("-numReduceTasks takes a number, not '" + numReduceTasksSpec_ + "'");
    }
    try {
      if (SharedProperties.isLocal(config_)) {
        LocalRun.changeDefaults(config_, scratch);
      }
      expandShorthands();
      if (options.sample != null) {
        output_ = "file://" + sampleOutput();
      }
      super.setJobConf();
      // The first caller fixes the limits for the JVM; in Streaming that is one that ignores -D.
      Limits.init(jobConf_);
      moveIntoJvm(mapper);
    } catch (Reported e) {
      throw e;
    } catch (IllegalArgumentException e) {
      // Streaming would end with status 1 and no word.
      throw new JobRefusal(FailureReasons.ofClient(e, config_));
    }
  }

  private void expandShorthands() {
    Map<String, String> settings = options.shorthands.expand(config_::get);
    if (!settings.isEmpty()) {
      settings.forEach(config_::set);
      Terminal.say("options: " + options.shorthands.describe(settings));
    }
  }

  private void moveIntoJvm(@Nullable String mapper) throws IOException {
    if (options.sample != null) {
      options.sample.useTextOutput(jobConf_);
    }
    Codecs.addToLookup(jobConf_);
    Codecs.useForOutput(jobConf_);
    WholeLineReader.install(jobConf_);
    Shipment shipment = new Shipment(jobConf_, scratch);
    boolean isWholeProgram = options.words.contains(WholeProgram.OPTION);
    PhasePlanner planner =
        new PhasePlanner(jobConf_, shipment, isWholeProgram, new EnumMap<>(Phase.class));
    if (jobConf_.getNumReduceTasks() < 0) {
      throw new JobRefusal(MRJobConfig.NUM_REDUCES + " cannot be negative");
    }
    List<PhasePlan> plans = new ArrayList<>();
    plans.add(planner.plan(Phase.MAP, mapper));
    PhaseScript script = planner.compiled().get(Phase.MAP);
    if (isWholeProgram) {
      String way = WholeProgram.install(jobConf_, plans.get(0), script, inputSpecs_, options.words);
      Terminal.say(WholeProgram.ROLE + ": " + way);
    } else if (jobConf_.getNumReduceTasks() > 0) {
      if (script != null) {
        JobRules.checkPrintedHeader(jobConf_, script.arguments());
      }
      if (jobConf_.getCombinerClass() != null) {
        plans.add(planner.plan(Phase.COMBINE, comCmd_));
      }
      CsvKeys.prepareReducer(jobConf_);
      plans.add(planner.plan(Phase.REDUCE, redCmd_));
      CsvKeys.checkReaders(TaskContext.discarding(jobConf_));
    }
    if (plans.get(0).kind() == PhasePlan.Kind.FORK) {
      ParquetInput.refuseAsLines(jobConf_);
    }
    planner.applyKeySeparator(plans);
    plans.stream().filter(plan -> !isWholeProgram).forEach(plan -> Terminal.say(plan.describe()));
    JobChecker.warnings(options.words, shipment.clientDirectory, planner.compiled())
        .forEach(Terminal::say);
    if (isLocalHadoop()) {
      local = new LocalRun(jobConf_, shipment, scratch, plans);
    } else {
      shipment.prepareForCluster();
    }
    profile.install(jobConf_, plans, planner.compiled(), scratch, background_);
    if (options.trace != null) {
      options.trace.install(jobConf_);
    }
    if (local == null && SharedProperties.isFast(jobConf_)) {
      Containers.chooseJvmOptions(jobConf_, plans);
    }
    if (!isWholeProgram) {
      takeFastPaths(plans);
    }
    if (options.sample != null) {
      SampleInput.install(jobConf_, script);
    }
  }

  private Path sampleOutput() throws IOException {
    return scratch.directory("sample").resolve("output");
  }

  private void takeFastPaths(List<PhasePlan> plans) {
    String slowReader = plans.get(0).isAwk() ? JobRules.whyHadoopReads(jobConf_) : null;
    if (slowReader != null) {
      Terminal.say("input: read by Hadoop's own reader, as " + slowReader);
    }
    if (Containers.groupSplits(jobConf_, plans)) {
      Terminal.say("input: splits may share a task, each with its own run of the mapper");
    }
    String slowShuffle = FastShuffle.tryToInstall(jobConf_);
    if (slowShuffle != null) {
      Terminal.say("shuffle: by Hadoop's own sort and merge, as " + slowShuffle);
    }
  }

  /** A local run needs no jar, and Streaming would unpack it over the user's own files. */
  @Override
  protected @Nullable String packageJobJar() throws IOException {
    if (isLocalHadoop()) {
      jobConf_.unset(MRJobConfig.JAR);
      return null;
    }
    return super.packageJobJar();
  }

  @Override
  public int submitAndMonitorJob() throws IOException {
    // A local job runs in this JVM, so there is no leaving it in the background.
    JobMonitor monitor = new JobMonitor(jobConf_, local, options.trace, finalCounters);
    int status = monitor.run(background_ && local == null);
    if (status == 0 || local != null) {
      profile.collect(jobConf_);
    }
    if (status == 0 && options.sample != null) {
      options.sample.print(sampleOutput());
    }
    return status;
  }

  /**
   * Streaming looks for a short class name in the package of its subclass, which is not its own.
   */
  private @Nullable String inStreamingPackage(@Nullable String spec) {
    if (spec == null) {
      return null;
    }
    String prefix = StreamJob.class.getPackageName() + ".";
    return config_.getClassByNameOrNull(prefix + spec.split(",", 2)[0]) == null
        ? spec
        : prefix + spec;
  }

  /** Makes Streaming end with status 1, once the message is out. */
  private static final class Reported extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;
  }
}
