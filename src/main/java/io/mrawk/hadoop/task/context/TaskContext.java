package io.mrawk.hadoop.task.context;

import io.mrawk.hadoop.compat.TaskProgress;
import io.mrawk.job.Phase;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.Counters;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapred.TextInputFormat;
import org.apache.hadoop.mapred.TextOutputFormat;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;
import org.apache.hadoop.mapreduce.counters.LimitExceededException;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.util.Progressable;
import org.jspecify.annotations.Nullable;

/**
 * What a task gives a script, under either of Hadoop's APIs.
 *
 * @param isNewApi whether the task's formats come from the {@code mapreduce} API's settings
 * @param fractionDone takes the share of the split that has been read
 * @param workPath where the task writes files that belong to the job's output
 */
public record TaskContext(
    Configuration conf,
    OutputCollector<Object, Object> output,
    BiFunction<String, String, @Nullable Counter> counters,
    Consumer<String> status,
    Progressable progress,
    boolean isNewApi,
    DoubleConsumer fractionDone,
    WorkPath workPath) {

  /** The formats that stand in for Hadoop's text formats when splits share a task. */
  private static final String GROUPED_FORMATS = "io.mrawk.hadoop.task.GroupedText";

  /** A task of the {@code mapred} API. */
  public static TaskContext of(
      JobConf conf, OutputCollector<Object, Object> output, Reporter reporter) {
    return of(conf, output, reporter, WorkPath.of(conf));
  }

  private static TaskContext of(
      Configuration conf, OutputCollector<Object, Object> out, Reporter to, WorkPath path) {
    return new TaskContext(
        conf, out, to::getCounter, to::setStatus, to, false, TaskProgress.of(to), path);
  }

  /** A task of the {@code mapreduce} API. */
  public static TaskContext of(TaskInputOutputContext<?, ?, Object, Object> context) {
    OutputCollector<Object, Object> output =
        (key, value) -> {
          try {
            context.write(key, value);
          } catch (InterruptedException e) {
            throw interrupted();
          }
        };
    return new TaskContext(
        context.getConfiguration(),
        output,
        context::getCounter,
        context::setStatus,
        context,
        true,
        TaskProgress.of(context),
        WorkPath.of(context));
  }

  /** A task whose output and counters go nowhere. */
  public static TaskContext discarding(Configuration conf) {
    return discarding(conf, WorkPath.of(conf));
  }

  /** The same, for a task that may still write files of its own. */
  public static TaskContext discarding(Configuration conf, WorkPath workPath) {
    return of(conf, (key, value) -> {}, Reporter.NULL, workPath);
  }

  public TaskContext writingTo(OutputCollector<Object, Object> other) {
    return new TaskContext(
        conf, other, counters, status, progress, isNewApi, fractionDone, workPath);
  }

  /** This context, for a part of the task's input that starts and lasts for these shares of it. */
  public TaskContext covering(double start, double share) {
    DoubleConsumer done = fraction -> fractionDone.accept(start + fraction * share);
    return new TaskContext(conf, output, counters, status, progress, isNewApi, done, workPath);
  }

  /** A combiner in the reducer's merge has no counters, and gets one that is never reported. */
  private Counter counter(String group, String name) {
    Counter counter = counters.apply(group, name);
    return counter == null ? new Counters.Counter() : counter;
  }

  /** A counter that is not Hadoop's own. This fails if the job has no room for another. */
  public Counter claimCounter(String group, String name) throws TaskFailure {
    JobState.of(conf).budget.claim(group, name);
    try {
      return counter(group, name);
    } catch (LimitExceededException e) {
      throw new TaskFailure(CounterBudget.tooManyCounters(group, name), e);
    }
  }

  public Counter counter(Enum<?> name) {
    return counter(name.getDeclaringClass().getName(), name.name());
  }

  /** The name of one of the job's classes, from the setting that the task's API reads. */
  private String className(String oldSetting, String newSetting, String otherwise) {
    return conf.getTrimmed(isNewApi ? newSetting : oldSetting, otherwise);
  }

  private String inputFormat() {
    return className(
        "mapred.input.format.class",
        MRJobConfig.INPUT_FORMAT_CLASS_ATTR,
        TextInputFormat.class.getName());
  }

  private String outputFormat() {
    return className(
        "mapred.output.format.class",
        MRJobConfig.OUTPUT_FORMAT_CLASS_ATTR,
        TextOutputFormat.class.getName());
  }

  /** Whether the format is one of Hadoop's that the pattern names, or our stand-in for it. */
  private static boolean isHadoops(String format, String pattern) {
    return format.startsWith(GROUPED_FORMATS)
        || format.matches("org\\.apache\\.hadoop\\." + pattern);
  }

  public boolean hasTextInputFormat() {
    return isHadoops(inputFormat(), "(mapred|mapreduce\\.lib\\.input)\\.TextInputFormat");
  }

  /** Whether the job's input format is one of Hadoop's that cut a file into lines. */
  public boolean readsTextFiles() {
    return isHadoops(inputFormat(), ".*\\.(Text|KeyValueText|NLine)InputFormat");
  }

  public boolean readsSequenceFiles() {
    return inputFormat().contains("SequenceFile");
  }

  public boolean writesSequenceFile() {
    return outputFormat().endsWith(".SequenceFileOutputFormat");
  }

  /** Whether this phase's records go to the output format, and not to the shuffle. */
  public boolean writesJobOutput(Phase phase) {
    return phase == Phase.REDUCE || conf.getInt(MRJobConfig.NUM_REDUCES, 1) == 0;
  }

  /** Whether this phase's records go straight to TextOutputFormat. */
  public boolean writesTextFile(Phase phase) {
    return writesJobOutput(phase)
        && isWholeTask(phase)
        && isHadoops(outputFormat(), "(mapred|mapreduce\\.lib\\.output)\\.TextOutputFormat");
  }

  /** False under a class such as ChainMapper, which stands between ours and the task's files. */
  public boolean isWholeTask(Phase phase) {
    String named =
        phase == Phase.MAP
            ? className("mapred.mapper.class", MRJobConfig.MAP_CLASS_ATTR, "")
            : reducerClass();
    return named.startsWith("io.mrawk.hadoop.");
  }

  /** The reducer's class, or an empty string if the job names none. */
  public String reducerClass() {
    return className("mapred.reducer.class", MRJobConfig.REDUCE_CLASS_ATTR, "");
  }

  public static InterruptedIOException interrupted() {
    Thread.currentThread().interrupt();
    return new InterruptedIOException("the task was interrupted");
  }

  /**
   * Asks the job's committer where a task must write, as Hadoop's own output formats do. That is
   * mostly a directory of the attempt's own, but a committer that moves no files has tasks write
   * straight into the output directory.
   */
  @FunctionalInterface
  public interface WorkPath {
    /** The directory, or null if the job has no output directory. */
    @Nullable Path get() throws IOException;

    /** For the {@code mapred} API. */
    static WorkPath of(Configuration conf) {
      return () -> {
        if (conf.get(FileOutputFormat.OUTDIR) == null) {
          return null;
        }
        // The property mapreduce.task.output.dir is no substitute: it ignores a committer's own
        // getWorkPath. Hadoop's call gives a file's path, so this asks for any file's.
        JobConf job = conf instanceof JobConf given ? given : new JobConf(conf);
        return org.apache.hadoop.mapred.FileOutputFormat.getTaskOutputPath(job, "part").getParent();
      };
    }

    /** For the {@code mapreduce} API. */
    static WorkPath of(TaskInputOutputContext<?, ?, ?, ?> context) {
      return () -> {
        try {
          return FileOutputFormat.getWorkOutputPath(context);
        } catch (ClassCastException notForFiles) {
          // The class that Hadoop wants here, PathOutputCommitter, cannot be named on Hadoop 2.
          return FileOutputFormat.getOutputPath(context);
        } catch (InterruptedException e) {
          throw interrupted();
        }
      };
    }
  }
}
