package io.mrawk.hadoop.task;

import io.mrawk.job.Phase;
import io.mrawk.runtime.stream.BatchInput;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.Str;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/**
 * A run that Hadoop pushes records into. A script pulls, so it gets them in batches on a thread.
 */
public final class PushedRun {
  private static final int BATCH_SIZE = 256 * 1024;
  private static final int BATCHES = 4;

  private final ScriptRun script;
  private final RecordEncoder encoder;

  // An empty batch ends the input. The extra places are for the batches that either end adds.
  private final BlockingQueue<ByteBuilder> filled = new ArrayBlockingQueue<>(BATCHES + 2);
  private final BlockingQueue<ByteBuilder> emptied = new ArrayBlockingQueue<>(BATCHES + 2);
  private ByteBuilder batch = new ByteBuilder();
  private @Nullable FutureTask<@Nullable Void> running;
  private @Nullable ByteBuilder beingRead;
  private volatile boolean scriptEnded;
  private boolean finished;

  /** Loads the script, which starts with the first full batch. */
  public PushedRun(TaskHost host, Phase phase) throws IOException {
    script = new ScriptRun(host, phase);
    if (phase == Phase.MAP && JobRules.needsWholeSplit(host, script.arguments())) {
      throw new TaskFailure(
          "--csv and --header need -D mapred.map.runner.class=io.mrawk.hadoop.AwkMapRunner");
    }
    encoder = InputForms.of(host, phase);
  }

  /** Passes on one record, or drops it if the script has exited. */
  public void push(Object key, Object value) throws IOException {
    boolean taken = false;
    try {
      encoder.encode(key, value, batch);
      if (batch.length() >= BATCH_SIZE) {
        handOver();
      }
      taken = true;
    } finally {
      if (!taken) {
        abandon();
      }
    }
  }

  /** Ends the input and waits for the script. Hadoop may call this again after a failure. */
  public void finish() throws IOException {
    if (finished) {
      return;
    }
    finished = true;
    if (running == null) {
      script.execute(new ByteArrayInputStream(batch.array(), 0, batch.length()));
      return;
    }
    filled.add(batch);
    filled.add(new ByteBuilder());
    await(running);
  }

  private void handOver() throws IOException {
    if (running == null) {
      running = start();
    }
    if (scriptEnded) {
      finished = true;
      batch.setLength(0);
      await(running);
      return;
    }
    filled.add(batch);
    try {
      batch = emptied.take();
    } catch (InterruptedException e) {
      throw cancel();
    }
  }

  private FutureTask<@Nullable Void> start() {
    for (int i = 1; i < BATCHES; i++) {
      emptied.add(new ByteBuilder());
    }
    FutureTask<@Nullable Void> task =
        new FutureTask<>(
            () -> {
              try {
                script.execute(new BatchInput(this::nextBatch));
                return null;
              } finally {
                scriptEnded = true;
                emptied.add(new ByteBuilder());
              }
            });
    Thread thread = new Thread(task, "mrawk task");
    thread.setDaemon(true);
    thread.start();
    return task;
  }

  private void await(FutureTask<@Nullable Void> task) throws IOException {
    try {
      task.get();
    } catch (InterruptedException e) {
      throw cancel();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof IOException failure ? failure : new IOException(e.getCause());
    }
  }

  /** Ends the run without END, since the input has failed and is not whole. */
  public void abandon() {
    finished = true;
    script.cancel();
    filled.clear();
    filled.add(new ByteBuilder());
  }

  private IOException cancel() {
    abandon();
    return TaskHost.interrupted();
  }

  /** On the script's thread: gives back the batch that it has read, and waits for the next. */
  private @Nullable Str nextBatch() throws IOException {
    if (beingRead != null) {
      beingRead.setLength(0);
      emptied.add(beingRead);
    }
    try {
      beingRead = filled.take();
    } catch (InterruptedException e) {
      throw TaskHost.interrupted();
    }
    return beingRead.length() == 0 ? null : new Str(beingRead.array(), 0, beingRead.length());
  }
}
