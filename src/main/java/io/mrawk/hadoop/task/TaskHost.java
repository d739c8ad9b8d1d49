package io.mrawk.hadoop.task;

import io.mrawk.hadoop.compat.TaskProgress;
import io.mrawk.job.Phase;
import java.io.InterruptedIOException;
import java.util.function.DoubleConsumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.Counters;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapred.TextOutputFormat;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.StatusReporter;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;
import org.jspecify.annotations.Nullable;

/**
 * What a task gives a script, under either of Hadoop's APIs.
 *
 * @param isNewApi whether the task's formats come from the {@code mapreduce} API's settings
 * @param fractionDone takes the share of the split that has been read
 * @param workPath where the task writes files that belong to the job's output
 */
public record TaskHost(
    Configuration conf,
    OutputCollector<Object, Object> output,
    StatusReporter reporter,
    boolean isNewApi,
    DoubleConsumer fractionDone,
    WorkPath workPath) {

  /** The formats that stand in for Hadoop's text formats when splits share a task. */
  private static final String GROUPED_FORMATS = "io.mrawk.hadoop.task.GroupedText";

  /** A task of the {@code mapred} API. */
  public static TaskHost of(
      JobConf conf, OutputCollector<Object, Object> output, Reporter reporter) {
    return new TaskHost(
        conf, output, new OldApi(reporter), false, TaskProgress.of(reporter), WorkPath.of(conf));
  }

  /** A task of the {@code mapreduce} API. */
  public static TaskHost of(TaskInputOutputContext<?, ?, Object, Object> context) {
    OutputCollector<Object, Object> output =
        (key, value) -> {
          try {
            context.write(key, value);
          } catch (InterruptedException e) {
            throw interrupted();
          }
        };
    return new TaskHost(
        context.getConfiguration(),
        output,
        new NewApi(context),
        true,
        TaskProgress.of(context),
        WorkPath.of(context));
  }

  /** A task whose output and counters go nowhere. */
  public static TaskHost discarding(Configuration conf) {
    return discarding(conf, WorkPath.of(conf));
  }

  /** The same, for a task that may still write files of its own. */
  static TaskHost discarding(Configuration conf, WorkPath workPath) {
    return new TaskHost(
        conf, (key, value) -> {}, new OldApi(Reporter.NULL), false, fraction -> {}, workPath);
  }

  TaskHost writingTo(OutputCollector<Object, Object> other) {
    return new TaskHost(conf, other, reporter, isNewApi, fractionDone, workPath);
  }

  /** This host, for a part of the task's input that starts and lasts for these shares of it. */
  TaskHost covering(double start, double share) {
    return new TaskHost(
        conf,
        output,
        reporter,
        isNewApi,
        fraction -> fractionDone.accept(start + fraction * share),
        workPath);
  }

  /** Whether the class that a job's setting names is Hadoop's own, which is also the default. */
  boolean uses(String oldSetting, Class<?> oldClass, String newSetting, Class<?> newClass) {
    String wanted = (isNewApi ? newClass : oldClass).getName();
    String named = conf.getTrimmed(isNewApi ? newSetting : oldSetting, wanted);
    return named.equals(wanted) || named.startsWith(GROUPED_FORMATS);
  }

  boolean readsSequenceFiles() {
    return conf.get(
            isNewApi ? MRJobConfig.INPUT_FORMAT_CLASS_ATTR : "mapred.input.format.class", "")
        .contains("SequenceFile");
  }

  /** Whether the job's input format is one of Hadoop's that cut a file into lines. */
  boolean readsTextFiles() {
    String setting = isNewApi ? MRJobConfig.INPUT_FORMAT_CLASS_ATTR : "mapred.input.format.class";
    String named = conf.getTrimmed(setting, "org.apache.hadoop.mapred.TextInputFormat");
    return named.startsWith(GROUPED_FORMATS)
        || named.matches("org\\.apache\\.hadoop\\..*\\.(Text|KeyValueText|NLine)InputFormat");
  }

  boolean writesSequenceFile() {
    return conf.get(
            isNewApi ? MRJobConfig.OUTPUT_FORMAT_CLASS_ATTR : "mapred.output.format.class", "")
        .endsWith(".SequenceFileOutputFormat");
  }

  /** Whether this phase's records go straight to TextOutputFormat. */
  boolean writesTextFile(Phase phase) {
    return (phase == Phase.REDUCE || conf.getInt(MRJobConfig.NUM_REDUCES, 1) == 0)
        && isWholeTask(phase)
        && uses(
            "mapred.output.format.class",
            TextOutputFormat.class,
            MRJobConfig.OUTPUT_FORMAT_CLASS_ATTR,
            org.apache.hadoop.mapreduce.lib.output.TextOutputFormat.class);
  }

  /** False under a class such as ChainMapper, which stands between ours and the task's files. */
  boolean isWholeTask(Phase phase) {
    String setting =
        phase == Phase.MAP
            ? (isNewApi ? MRJobConfig.MAP_CLASS_ATTR : "mapred.mapper.class")
            : (isNewApi ? MRJobConfig.REDUCE_CLASS_ATTR : "mapred.reducer.class");
    return conf.get(setting, "").startsWith("io.mrawk.hadoop.");
  }

  static InterruptedIOException interrupted() {
    Thread.currentThread().interrupt();
    return new InterruptedIOException("the task was interrupted");
  }

  private static final class OldApi extends StatusReporter {
    private final Reporter reporter;

    OldApi(Reporter reporter) {
      this.reporter = reporter;
    }

    @Override
    public Counter getCounter(Enum<?> name) {
      return orUnreported(reporter.getCounter(name));
    }

    @Override
    public Counter getCounter(String group, String name) {
      return orUnreported(reporter.getCounter(group, name));
    }

    // A combiner in the reducer's merge is given a reporter that has no counters.
    private static Counter orUnreported(@Nullable Counter counter) {
      return counter == null ? new Counters.Counter() : counter;
    }

    @Override
    public void progress() {
      reporter.progress();
    }

    @Override
    public float getProgress() {
      return reporter.getProgress();
    }

    @Override
    public void setStatus(String status) {
      reporter.setStatus(status);
    }
  }

  private static final class NewApi extends StatusReporter {
    private final TaskInputOutputContext<?, ?, ?, ?> context;

    NewApi(TaskInputOutputContext<?, ?, ?, ?> context) {
      this.context = context;
    }

    @Override
    public Counter getCounter(Enum<?> name) {
      return context.getCounter(name);
    }

    @Override
    public Counter getCounter(String group, String name) {
      return context.getCounter(group, name);
    }

    @Override
    public void progress() {
      context.progress();
    }

    @Override
    public float getProgress() {
      return context.getProgress();
    }

    @Override
    public void setStatus(String status) {
      context.setStatus(status);
    }
  }
}
