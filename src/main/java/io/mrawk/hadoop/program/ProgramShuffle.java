package io.mrawk.hadoop.program;

import io.mrawk.analysis.parallel.Way;
import io.mrawk.hadoop.shuffle.ByteCollector;
import io.mrawk.hadoop.shuffle.FastShuffle;
import io.mrawk.hadoop.task.context.HostCalls;
import io.mrawk.hadoop.task.context.TaskContext;
import io.mrawk.hadoop.task.form.OutputForms;
import io.mrawk.jvm.Words;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.Bytes;
import io.mrawk.text.Str;
import java.util.function.BiConsumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;

/**
 * Takes a map's blocks to the reducers, as {@link io.mrawk.parallel.SplitRun} asks. A block that
 * every reducer gets is sent once for each, with the reducer's number at the end of its key.
 */
public final class ProgramShuffle implements BiConsumer<Str, Str> {
  /** Whether the job runs by key, on as many reducers as it asks for. */
  public static final String BY_KEY = "mrawk.program.by.key";

  /** Each call on Hadoop is made as the task's user, which costs too much for one small block. */
  static final int BATCH_BYTES = 64 << 10;

  private final HostCalls calls;
  private final ByteCollector output;
  private final int reducers;

  /** Keys and blocks in turn, and where each ends. Neither is ever empty. */
  private final ByteBuilder waiting = new ByteBuilder();

  private final int[] ends = new int[BATCH_BYTES + 2];
  private int count;

  ProgramShuffle(TaskContext task, HostCalls calls) {
    this.calls = calls;
    output = OutputForms.pairs(task);
    reducers = task.conf().getInt(MRJobConfig.NUM_REDUCES, 1);
  }

  static Way wayOf(Configuration job) {
    return job.getBoolean(BY_KEY, false) ? Way.BY_KEY : Way.ONE_REDUCER;
  }

  @Override
  public void accept(Str key, Str block) {
    boolean isForAll = key.at(0) == 0;
    for (int reducer = 0; reducer < (isForAll ? reducers : 1); reducer++) {
      waiting.append(key);
      if (isForAll) {
        waiting.appendWord(reducer, Integer.BYTES);
      }
      ends[++count] = waiting.length();
      waiting.append(block);
      ends[++count] = waiting.length();
      if (waiting.length() >= BATCH_BYTES) {
        flush();
      }
    }
  }

  void flush() {
    calls.write(
        () -> {
          for (int i = 0; i < count; i += 2) {
            output.collect(waiting.array(), ends[i], ends[i + 1], ends[i + 1], ends[i + 2]);
          }
        });
    waiting.setLength(0);
    count = 0;
  }

  /** Gives each of the script's keys to one reducer. */
  public static final class ByKey implements FastShuffle.KeyPartitioner {
    @Override
    public void configure(JobConf job) {}

    @Override
    public int getPartition(Text key, Text value, int count) {
      byte[] bytes = key.getBytes();
      int length = Bytes.indexOf(bytes, 0, key.getLength(), 0);
      return length == 0
          ? Words.getInt(bytes, key.getLength() - Integer.BYTES)
          : Math.floorMod(WritableComparator.hashBytes(bytes, length), count);
    }
  }
}
