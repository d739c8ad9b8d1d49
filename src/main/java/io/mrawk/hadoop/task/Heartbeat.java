package io.mrawk.hadoop.task;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;

/** Runs a little work beside every running script, on one thread that ends when it is idle. */
final class Heartbeat {
  private static final long PERIOD_MILLIS = 500;
  private static final ScheduledThreadPoolExecutor TIMER = newTimer();

  private Heartbeat() {}

  static Future<?> start(Runnable beat) {
    return TIMER.scheduleWithFixedDelay(beat, PERIOD_MILLIS, PERIOD_MILLIS, MILLISECONDS);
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
