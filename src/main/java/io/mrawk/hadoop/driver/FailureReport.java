package io.mrawk.hadoop.driver;

import io.mrawk.hadoop.client.Terminal;
import io.mrawk.hadoop.task.context.TaskFailure;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.apache.hadoop.mapred.JobClient;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RunningJob;
import org.apache.hadoop.mapred.TIPStatus;
import org.apache.hadoop.mapred.TaskCompletionEvent;
import org.apache.hadoop.mapred.TaskReport;
import org.apache.log4j.AppenderSkeleton;
import org.apache.log4j.Level;
import org.apache.log4j.Logger;
import org.apache.log4j.spi.LoggingEvent;

/**
 * Brings the reason for a task's failure to the terminal. On YARN Hadoop's client omits it for the
 * last attempt, and the local runner only logs it.
 */
final class FailureReport implements AutoCloseable {
  private static final Set<TaskCompletionEvent.Status> FAILED =
      Set.of(TaskCompletionEvent.Status.FAILED, TaskCompletionEvent.Status.TIPFAILED);

  private final JobClient client;
  private final JobConf job;

  private final Logger localRunner = Logger.getLogger("org.apache.hadoop.mapred.LocalJobRunner");
  private final LocalFailures localFailures = new LocalFailures();
  private final Set<String> shown = new HashSet<>();
  private int eventsSeen;

  FailureReport(JobClient client, JobConf job) {
    this.client = client;
    this.job = job;

    if (!localRunner.isEnabledFor(Level.WARN)) {
      localRunner.setLevel(Level.WARN);
      localRunner.setAdditivity(false);
    }
    localRunner.addAppender(localFailures);
  }

  void showFailedAttempts(RunningJob running) throws IOException {
    while (true) {
      TaskCompletionEvent[] events = running.getTaskCompletionEvents(eventsSeen);
      if (events.length == 0) {
        return;
      }
      eventsSeen += events.length;
      for (TaskCompletionEvent event : events) {
        if (FAILED.contains(event.getTaskStatus())) {
          Terminal.say(event.getTaskAttemptId() + " failed");
          showOnce(running.getTaskDiagnostics(event.getTaskAttemptId()));
        }
      }
    }
  }

  void showJobFailure(RunningJob running) throws IOException {
    Throwable local = localFailures.byJob.get(running.getID().toString());
    if (local != null) {
      Terminal.error(FailureReasons.ofTask(local, job));
      return;
    }
    List<TaskReport> tasks = new ArrayList<>(List.of(client.getMapTaskReports(running.getID())));
    tasks.addAll(List.of(client.getReduceTaskReports(running.getID())));
    for (TaskReport task : tasks) {
      if (task.getCurrentStatus() == TIPStatus.FAILED) {
        showOnce(task.getDiagnostics());
      }
    }
    String reason = withoutFrames(String.valueOf(running.getFailureInfo()));
    Terminal.error(
        "Job %s failed with state %s due to: %s"
            .formatted(running.getID(), running.getJobStatus().getState(), reason));
  }

  @Override
  public void close() {
    localRunner.removeAppender(localFailures);
  }

  /** Retries mostly fail in the same words. */
  private void showOnce(String[] diagnostics) {
    for (String diagnostic : diagnostics) {
      String text = withoutFrames(diagnostic);
      if (!text.isBlank() && shown.add(text)) {
        Terminal.say(text);
      }
    }
  }

  private static String withoutFrames(String diagnostic) {
    String ours = TaskFailure.class.getName() + ": ";
    int start = diagnostic.lastIndexOf(ours);
    return diagnostic
        .substring(start < 0 ? 0 : start + ours.length())
        .lines()
        .filter(line -> !line.isBlank() && !line.matches("\t(at |\\.\\.\\. ).*"))
        .collect(Collectors.joining("\n"));
  }

  /** The local runner logs a job's failure with the job's ID as the message. */
  private static final class LocalFailures extends AppenderSkeleton {
    private final Map<String, Throwable> byJob = new ConcurrentHashMap<>();

    @Override
    protected void append(LoggingEvent event) {
      if (event.getThrowableInformation() != null) {
        byJob.put(event.getRenderedMessage(), event.getThrowableInformation().getThrowable());
      }
    }

    @Override
    public void close() {}

    @Override
    public boolean requiresLayout() {
      return false;
    }
  }
}
