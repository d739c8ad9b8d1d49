package io.mrawk.hadoop.compat;

import java.lang.reflect.Field;
import java.util.function.DoubleConsumer;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapred.Task;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.map.WrappedMapper;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.apache.log4j.Logger;

/** Sets how far a map is, which Hadoop works out only from a reader of its own. */
public final class TaskProgress {
  private TaskProgress() {}

  /** For the {@code mapred} API. */
  public static DoubleConsumer of(Reporter reporter) {
    return reporter instanceof Task.TaskReporter task
        ? fraction -> task.setProgress((float) fraction)
        : fraction -> reporter.progress();
  }

  /** For the {@code mapreduce} API, whose context keeps the task's reporter private. */
  public static DoubleConsumer of(TaskAttemptContext context) {
    try {
      Object inner =
          context instanceof WrappedMapper<?, ?, ?, ?>.Context
              ? read(WrappedMapper.Context.class, "mapContext", context)
              : context;
      if (inner instanceof TaskAttemptContextImpl
          && read(TaskAttemptContextImpl.class, "reporter", inner) instanceof Reporter reporter) {
        return of(reporter);
      }
    } catch (ReflectiveOperationException e) {
      Logger.getLogger(TaskProgress.class).warn("This map cannot say how far it is", e);
    }
    return fraction -> context.progress();
  }

  private static Object read(Class<?> type, String name, Object owner)
      throws ReflectiveOperationException {
    Field field = type.getDeclaredField(name);
    field.setAccessible(true);
    return field.get(owner);
  }
}
