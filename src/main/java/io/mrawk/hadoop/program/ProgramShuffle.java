package io.mrawk.hadoop.program;

import io.mrawk.analysis.parallel.Way;
import io.mrawk.hadoop.shuffle.ByteCollector;
import io.mrawk.hadoop.shuffle.FastShuffle;
import io.mrawk.hadoop.task.context.HostCalls;
import io.mrawk.jvm.Words;
import io.mrawk.run.RecordQueue;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.Bytes;
import io.mrawk.text.Str;
import java.io.IOException;
import java.util.Arrays;
import java.util.function.BiConsumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Partitioner;
import org.jspecify.annotations.Nullable;

/**
 * Takes a map's blocks to the reducers. The shuffle's key is the script's key, a zero byte, and the
 * block's place in the input. For a block that every reducer gets, the script's key is empty and
 * the reducer's number follows.
 */
public final class ProgramShuffle implements BiConsumer<Str, Str> {
  /** Whether the job runs by key, on as many reducers as it asks for. */
  public static final String BY_KEY = "mrawk.program.by.key";

  /** Each call on Hadoop is made as the task's user, which costs too much for one small block. */
  static final int BATCH_BYTES = 64 << 10;

  private static final int SEQUENCE_BITS = 40;

  private final HostCalls calls;
  private final @Nullable ByteCollector direct;
  private final OutputCollector<Object, Object> output;
  private final int reducers;

  /** Each key with its block after it. */
  private final RecordQueue waiting = new RecordQueue();

  private final ByteBuilder record = new ByteBuilder();
  private long place;

  ProgramShuffle(JobConf job, OutputCollector<Object, Object> output, HostCalls calls, int split) {
    this.output = output;
    this.calls = calls;
    direct = FastShuffle.directOutput(output);
    reducers = job.getNumReduceTasks();
    place = (long) split << SEQUENCE_BITS;
  }

  static Way wayOf(Configuration job) {
    return job.getBoolean(BY_KEY, false) ? Way.BY_KEY : Way.ONE_REDUCER;
  }

  @Override
  public void accept(Str key, Str block) {
    place++;
    for (int reducer = 0; reducer < (key.isEmpty() ? reducers : 1); reducer++) {
      record.setLength(0);
      record.append(key);
      record.append(0);
      record.appendWord(Long.reverseBytes(place), Long.BYTES);
      if (key.isEmpty()) {
        record.appendWord(reducer, Long.BYTES);
      }
      record.append(block);
      waiting.record(record.array(), 0, record.length());
      if (waiting.bytes() >= BATCH_BYTES) {
        flush();
      }
    }
  }

  void flush() {
    calls.write(
        () -> {
          while (!waiting.isEmpty()) {
            collect(waiting.take());
          }
        });
  }

  private void collect(Str both) throws IOException {
    int zero = Bytes.indexOf(both.bytes, both.start, both.end, 0);
    int middle = zero + 1 + (zero == both.start ? 2 : 1) * Long.BYTES;
    if (direct != null) {
      direct.collect(both.bytes, both.start, middle, middle, both.end);
    } else {
      output.collect(
          new Text(Arrays.copyOfRange(both.bytes, both.start, middle)),
          new Text(Arrays.copyOfRange(both.bytes, middle, both.end)));
    }
  }

  /** Gives each of the script's keys to one reducer. */
  public static final class ByKey implements Partitioner<Text, Text> {
    @Override
    public void configure(JobConf job) {}

    @Override
    public int getPartition(Text key, Text value, int count) {
      byte[] bytes = key.getBytes();
      int lastWord = key.getLength() - Long.BYTES;
      return bytes[0] == 0
          ? (int) Words.get(bytes, lastWord)
          : Math.floorMod(WritableComparator.hashBytes(bytes, lastWord - 1), count);
    }
  }
}
