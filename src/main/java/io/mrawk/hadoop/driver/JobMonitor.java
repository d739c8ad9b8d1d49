package io.mrawk.hadoop.driver;

import io.mrawk.hadoop.client.Terminal;
import io.mrawk.hadoop.local.LocalProgress;
import io.mrawk.hadoop.local.LocalRun;
import io.mrawk.hadoop.task.context.SharedProperties;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.time.Duration;
import java.util.function.Consumer;
import org.apache.hadoop.mapred.Counters;
import org.apache.hadoop.mapred.FileAlreadyExistsException;
import org.apache.hadoop.mapred.FileOutputFormat;
import org.apache.hadoop.mapred.InvalidJobConfException;
import org.apache.hadoop.mapred.JobClient;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RunningJob;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.counters.LimitExceededException;
import org.jspecify.annotations.Nullable;

/** Submits a job and follows it: progress, the reasons for failures, and the counters. */
record JobMonitor(
    JobConf job,
    @Nullable LocalRun local,
    @Nullable Trace trace,
    Consumer<Counters> finalCounters) {
  private static final long REPORT_NANOS = Duration.ofSeconds(1).toNanos();

  /** Returns Streaming's exit status. */
  int run(boolean inBackground) {
    try (JobClient client = new JobClient(job);
        FailureReport failures = new FailureReport(client, job);
        SkewReport skew = new SkewReport(client, job, !inBackground)) {
      RunningJob running = client.submitJob(job);
      // Tools read these lines, and those on progress and the outcome, in Hadoop's own words.
      if (local == null) {
        Terminal.say("The url to track the job: " + running.getTrackingURL());
      }
      Terminal.say("Running job: " + running.getID());
      if (inBackground) {
        return 0;
      }
      try {
        follow(running, failures);
      } catch (InterruptedException e) {
        abandon(running);
        return StreamCommand.INTERRUPTED;
      }
      return conclude(running, failures, skew) ? 0 : 1;
    } catch (FileNotFoundException e) {
      return failed(e, "", 2);
    } catch (InvalidJobConfException e) {
      return failed(e, "", 3);
    } catch (FileAlreadyExistsException e) {
      return failed(e, "; remove it or name another", 4);
    } catch (IOException e) {
      return failed(e, "", 5);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return StreamCommand.INTERRUPTED;
    }
  }

  private void follow(RunningJob running, FailureReport failures)
      throws IOException, InterruptedException {
    LocalProgress known = new LocalProgress();
    long reportedAt = System.nanoTime();
    String reported = "";
    // Hadoop's client polls once a second, which is longer than a small local job takes.
    long pollMillis = local != null ? LocalRun.POLL_MILLIS : Job.getProgressPollInterval(job);
    while (true) {
      try {
        if (running.isComplete()) {
          break;
        }
        if (local != null) {
          known.update(running.mapProgress(), running.reduceProgress());
        }
        if (System.nanoTime() - reportedAt >= REPORT_NANOS) {
          reportedAt = System.nanoTime();
          String progress =
              local == null
                  ? progress(running.mapProgress(), running.reduceProgress())
                  : progress(known.map(), known.reduce());
          if (!progress.equals(reported)) {
            Terminal.say(progress);
            reported = progress;
          }
          failures.showFailedAttempts(running);
        }
      } catch (OutOfMemoryError e) {
        // A local task that fills the heap is about to fail, and to say so.
        if (local == null) {
          throw e;
        }
      }
      Thread.sleep(pollMillis);
    }
    if (local != null) {
      local.finish(running);
    }
  }

  /** A local job ends with its client. As in Streaming, one on a cluster goes on. */
  private void abandon(RunningJob running) throws IOException, InterruptedException {
    if (local == null) {
      Terminal.say("the job goes on; to end it, run: mapred job -kill " + running.getID());
    } else {
      running.killJob();
      local.finish(running);
      Terminal.say("interrupted");
    }
  }

  private static String progress(float map, float reduce) {
    return " map %d%% reduce %d%%".formatted((int) (100 * map), (int) (100 * reduce));
  }

  private boolean conclude(RunningJob running, FailureReport failures, SkewReport skew)
      throws IOException {
    boolean succeeded = running.isSuccessful();
    failures.showFailedAttempts(running);
    if (trace != null) {
      trace.summarize(job);
    }
    if (!succeeded) {
      failures.showJobFailure(running);
      return false;
    }
    Terminal.say("Job " + running.getID() + " completed successfully");
    try {
      Counters counters = running.getCounters();
      if (counters != null) {
        if (local != null) {
          local.correct(counters);
        }
        Terminal.say(counters.toString());
        skew.show(counters);
        finalCounters.accept(counters);
      }
      if (!SharedProperties.isSample(job)) {
        Terminal.say("Output directory: " + FileOutputFormat.getOutputPath(job));
      }
      return true;
    } catch (LimitExceededException e) {
      // Scripts stay within the limit, so these came from a command or a Java class.
      Terminal.error(e.getMessage() + " (" + MRJobConfig.COUNTERS_MAX_KEY + ")");
      return false;
    }
  }

  private int failed(Exception cause, String repair, int status) {
    Terminal.error(FailureReasons.ofClient(cause, job) + repair);
    return status;
  }
}
