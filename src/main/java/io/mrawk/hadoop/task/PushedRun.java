package io.mrawk.hadoop.task;

import io.mrawk.job.Phase;
import io.mrawk.text.ByteBuilder;
import java.io.IOException;
import java.util.Arrays;

/** A run that Hadoop pushes records into. The script gets them a batch at a time. */
public final class PushedRun {
  private static final int BATCH_SIZE = 256 << 10;

  private final ScriptRun script;
  private final RecordEncoder encoder;
  private final ByteBuilder batch = new ByteBuilder();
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
        script.push(takeBatch(), false);
      }
      taken = true;
    } finally {
      if (!taken) {
        abandon();
      }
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
  public void abandon() {
    finished = true;
    script.abandon();
  }

  private byte[] takeBatch() {
    byte[] text = Arrays.copyOf(batch.array(), batch.length());
    batch.setLength(0);
    return text;
  }
}
