package io.mrawk.hadoop.task.form;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrawk.hadoop.task.context.TaskContext;
import io.mrawk.host.RecordSink;
import io.mrawk.job.Phase;
import io.mrawk.text.ByteBuilder;
import java.io.IOException;
import java.util.Arrays;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.TaskCounter;

/**
 * Hands finished lines to TextOutputFormat many at a time. The format writes a key that has no
 * value as it is, so the file is the same, while Hadoop's locks, statistics and four small writes
 * are paid once a block and not once a record.
 */
final class TextBlocks implements RecordSink {
  private static final int BLOCK_SIZE = 128 * 1024;

  private final OutputCollector<Object, Object> output;
  private final Counter outputRecords;
  private final KeySplitter splitter;
  private final byte[] separator;
  private final boolean keepsSeparator;
  private final ByteBuilder block = new ByteBuilder();
  private final Text blockAsKey = new BlockView();
  private int lines;

  TextBlocks(TaskContext task, Phase phase, KeySplitter splitter) {
    this.output = task.output();
    this.outputRecords =
        task.counter(
            phase == Phase.MAP
                ? TaskCounter.MAP_OUTPUT_RECORDS
                : TaskCounter.REDUCE_OUTPUT_RECORDS);
    this.splitter = splitter;
    this.separator =
        task.conf().get("mapreduce.output.textoutputformat.separator", "\t").getBytes(UTF_8);
    this.keepsSeparator = Arrays.equals(separator, phase.outputSeparator(task.conf()::get));
  }

  @Override
  public void record(byte[] line, int from, int to) throws IOException {
    int keyEnd = splitter.keyEnd(line, from, to);
    if (keepsSeparator && keyEnd < to) {
      block.append(line, from, to);
    } else {
      block.append(line, from, keyEnd);
      block.append(separator, 0, separator.length);
      block.append(line, splitter.valueStart(keyEnd, to), to);
    }
    block.append('\n');
    lines++;
    if (block.length() >= BLOCK_SIZE) {
      finish();
    }
  }

  @Override
  public void finish() throws IOException {
    if (lines > 0) {
      output.collect(blockAsKey, NullWritable.get());
      outputRecords.increment(lines - 1L);
      lines = 0;
      block.setLength(0);
    }
  }

  /** The block without its last newline, which the format adds. */
  private final class BlockView extends Text {
    @Override
    public byte[] getBytes() {
      return block.array();
    }

    @Override
    public int getLength() {
      return block.length() - 1;
    }
  }
}
