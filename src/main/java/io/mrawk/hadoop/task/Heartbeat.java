package io.mrawk.hadoop.task;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.mrawk.hadoop.task.context.HostCalls;
import io.mrawk.hadoop.task.context.SharedProperties;
import io.mrawk.hadoop.task.context.TaskContext;
import io.mrawk.run.Run;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRJobConfig;

/**
 * Tells Hadoop that a running script is alive, and ends one that neither reads nor prints for
 * {@code mapreduce.task.timeout}. YARN would kill a silent task too, but could not say where the
 * script was. All scripts share one timer thread, which ends when it is idle.
 */
record Heartbeat(TaskContext task, Run run, HostCalls calls, ReporterLines counters) {
  private static final long PERIOD_MILLIS = 500;
  private static final ScheduledThreadPoolExecutor TIMER = newTimer();

  /** Beats, and reports the script's counters each time, until the result is cancelled. */
  Future<?> start() {
    Configuration conf = task.conf();
    // The local runner has no timeout, so there only a value that someone has chosen applies.
    boolean applies =
        !SharedProperties.isLocal(conf)
            || !SharedProperties.isDefault(conf, MRJobConfig.TASK_TIMEOUT);
    long limitMillis = applies ? conf.getLong(MRJobConfig.TASK_TIMEOUT, 0) : 0;
    AtomicLong activeAt = new AtomicLong(System.nanoTime());
    return TIMER.scheduleWithFixedDelay(
        () -> beat(activeAt, limitMillis), PERIOD_MILLIS, PERIOD_MILLIS, MILLISECONDS);
  }

  private void beat(AtomicLong activeAt, long limitMillis) {
    counters.report();
    // A script that waits for a command lives on, as in Streaming, while that command prints.
    boolean called = calls.takeActivity();
    boolean active = run.hasReadOrPrinted() || called;
    // While the script waits for Hadoop, it is for Hadoop to show that the task is alive.
    boolean waiting = calls.isWaiting();
    long now = System.nanoTime();
    if (active || waiting) {
      activeAt.set(now);
    } else if (limitMillis > 0 && now - activeAt.get() > MILLISECONDS.toNanos(limitMillis)) {
      run.cancel(
          "timed out here: the script has not read a record or printed for %d ms (%s)"
              .formatted(limitMillis, MRJobConfig.TASK_TIMEOUT));
    }
    if (active || !waiting) {
      task.progress().progress();
    }
  }

  private static ScheduledThreadPoolExecutor newTimer() {
    ScheduledThreadPoolExecutor timer =
        new ScheduledThreadPoolExecutor(
            1,
            work -> {
              Thread thread = new Thread(work, "mrawk heartbeat");
              thread.setDaemon(true);
              // It dies only of a full heap, which the script reports. The pool then replaces it.
              thread.setUncaughtExceptionHandler((dying, failure) -> {});
              return thread;
            });
    timer.setRemoveOnCancelPolicy(true);
    timer.setKeepAliveTime(1, SECONDS);
    timer.allowCoreThreadTimeOut(true);
    return timer;
  }
}
