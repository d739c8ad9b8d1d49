package io.mrawk.hadoop.task;

import io.mrawk.hadoop.task.context.SharedProperties;
import io.mrawk.hadoop.task.context.TaskContext;
import io.mrawk.hadoop.task.context.TaskFailure;
import io.mrawk.hadoop.task.form.InputForms;
import io.mrawk.hadoop.task.form.OutputForms;
import io.mrawk.job.Phase;
import io.mrawk.job.ShellWords;
import io.mrawk.job.StreamingJob;
import io.mrawk.run.CommandLine;
import io.mrawk.runtime.Option;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.jspecify.annotations.Nullable;

/** Refuses a job whose settings and script would give wrong rows or an obscure failure. */
public final class JobRules {
  private static final List<String> FORMS =
      List.of("text", "keyonlytext", "escaped", "rawbytes", "typedbytes");

  private JobRules() {}

  /** The awk arguments that the job's settings give for a phase. */
  public static List<String> words(Configuration conf, Phase phase) throws TaskFailure {
    String setting = phase.argumentsSetting();
    String words = conf.getRaw(setting);
    if (words == null) {
      throw new TaskFailure(
          "the %s has no script: set %s to awk's arguments, as in -D %2$s='-f script.awk'"
              .formatted(phase.role(), setting));
    }
    try {
      return ShellWords.split(words);
    } catch (IllegalArgumentException e) {
      throw new TaskFailure(setting + " " + e.getMessage() + ": " + words);
    }
  }

  /** Why a streaming job's awk mapper gets its records from Hadoop's reader, or null. */
  public static @Nullable String whyHadoopReads(JobConf job) {
    TaskContext task = TaskContext.discarding(job);
    String obstacle = InputForms.obstacleToReading(task);
    return obstacle != null || SharedProperties.isFast(job)
        ? obstacle
        : SharedProperties.FAST + " is false";
  }

  /** The driver checks this before a job is submitted, and each task as it starts. */
  public static void checkTask(TaskContext task, Phase phase, CommandLine arguments)
      throws TaskFailure {
    for (String setting : List.of("mapred.combiner.class", MRJobConfig.COMBINE_CLASS_ATTR)) {
      if (task.conf().getTrimmed(setting, "").equals("io.mrawk.hadoop.AwkReducer")) {
        throw new TaskFailure(
            "AwkReducer cannot combine: use AwkCombiner, with mrawk.combine.args");
      }
    }
    for (String form :
        List.of(phase.inputForm(task.conf()::get), phase.outputForm(task.conf()::get))) {
      if (!FORMS.contains(form)) {
        throw new TaskFailure(
            "'%s' is no form of record: -io takes %s".formatted(form, String.join(", ", FORMS)));
      }
    }
    if (arguments.options.number(Option.MAX_BAD_RECORDS) > 0
        || arguments.has(Option.BAD_RECORDS)
        || !task.conf().getTrimmed(SharedProperties.MAX_BAD_RECORDS, "0").matches("\\d{1,18}")) {
      throw new TaskFailure(
          "a job takes its allowance of bad records as a number, as in -D "
              + SharedProperties.MAX_BAD_RECORDS
              + "=100");
    }
    if (phase != Phase.COMBINE && task.isWholeTask(phase)) {
      checkKeyClass(task, phase);
    }
    if (phase == Phase.MAP) {
      if (needsWholeSplit(task, arguments) && InputForms.obstacleToReading(task) != null) {
        throw new TaskFailure(
            "--csv and --header need TextInputFormat with no record delimiter, line limit or keys, as does --skip-lines; other readers lose the header and cut quoted fields");
      }
    } else if (arguments.has(Option.HEADER)) {
      throw new TaskFailure(
          "--header is for a mapper: the first line that a " + phase.role() + " reads is data");
    } else if (arguments.options.number(Option.SKIP_LINES) > 0) {
      throw new TaskFailure(
          "--skip-lines is for a mapper: the first lines that a %s reads are data"
              .formatted(phase.role()));
    }
  }

  /** This is not for a whole program, whose maps print past the shuffle. */
  public static void checkPrintedHeader(Configuration conf, CommandLine mapper) throws TaskFailure {
    StreamingJob job = conf::get;
    if (mapper.has(Option.PRINT_HEADER) && job.hasReducers()) {
      throw new TaskFailure(
          "--print-header is for a job with no reducers, or the header would be sorted among the rows;"
              + " add -numReduceTasks 0, or print the names in the reducer's BEGIN");
    }
  }

  /** Whether the script would get wrong rows from a reader that cuts the file into lines. */
  static boolean needsWholeSplit(TaskContext task, CommandLine arguments) {
    return arguments.has(Option.HEADER)
        || arguments.options.number(Option.SKIP_LINES) > 0
        || (arguments.has(Option.CSV) && !task.readsSequenceFiles());
  }

  /** The shuffle and a SequenceFile take only the declared class; a text file takes any. */
  private static void checkKeyClass(TaskContext task, Phase phase) throws TaskFailure {
    Configuration conf = task.conf();
    StreamingJob job = conf::get;
    boolean shuffles = phase == Phase.MAP && job.hasReducers();
    String setting = shuffles ? MRJobConfig.MAP_OUTPUT_KEY_CLASS : MRJobConfig.OUTPUT_KEY_CLASS;
    String declared = conf.get(setting, conf.get(MRJobConfig.OUTPUT_KEY_CLASS, "unset"));
    String printed = OutputForms.keyClass(conf, phase).getName();
    if ((shuffles || task.writesSequenceFile()) && !declared.equals(printed)) {
      throw new TaskFailure(
          "the %s's keys are %s, but %s is %s: set it, or give Streaming -io text"
              .formatted(phase.role(), printed, setting, declared));
    }
  }
}
