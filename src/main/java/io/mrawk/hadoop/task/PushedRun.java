package io.mrawk.hadoop.task;

import io.mrawk.hadoop.task.context.TaskContext;
import io.mrawk.hadoop.task.context.TaskFailure;
import io.mrawk.hadoop.task.form.InputForms;
import io.mrawk.hadoop.task.form.InputForms.RecordEncoder;
import io.mrawk.job.Phase;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.Str;
import java.io.IOException;

/** A run that Hadoop pushes records into. The script gets them a batch at a time. */
public final class PushedRun {
  private static final int BATCH_SIZE = 256 << 10;

  private final ScriptRun script;
  private final RecordEncoder encoder;
  private ByteBuilder batch = new ByteBuilder();
  private boolean finished;

  /** Loads the script, which starts with the first full batch. */
  public PushedRun(TaskContext task, Phase phase) throws IOException {
    script = new ScriptRun(task, phase);
    if (phase == Phase.MAP && JobRules.needsWholeSplit(task, script.arguments)) {
      throw new TaskFailure(
          "--csv and --header need -D mapred.map.runner.class=io.mrawk.hadoop.AwkMapRunner");
    }
    encoder = InputForms.of(task, phase);
  }

  /** Passes on one record, or drops it if the script has exited. */
  public void push(Object key, Object value) throws IOException {
    try {
      encoder.encode(key, value, batch);
      if (batch.length() >= BATCH_SIZE) {
        script.push(takeBatch(), false);
      }
    } catch (Throwable failure) {
      abandon();
      throw failure;
    }
  }

  /** Ends the input and runs END. Hadoop may call this again after a failure. */
  public void finish() throws IOException {
    if (!finished) {
      finished = true;
      script.push(takeBatch(), true);
    }
  }

  /** Ends the run without END, since the input has failed and is not whole. */
  void abandon() {
    finished = true;
    script.abandon();
  }

  /** The script reads a batch where it lies, so the next one needs an array of its own. */
  private Str takeBatch() {
    Str text = new Str(batch.array(), 0, batch.length());
    batch = new ByteBuilder(finished ? 0 : BATCH_SIZE + BATCH_SIZE / 8);
    return text;
  }
}
