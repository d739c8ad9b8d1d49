package io.mrawk.hadoop.shuffle;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapReduceBase;
import org.apache.hadoop.mapred.Mapper;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Partitioner;
import org.apache.hadoop.mapred.Reducer;
import org.apache.hadoop.mapred.Reporter;

/** Plain Java tasks for jobs whose input lines are a key, a bar and a value. */
final class TestTasks {
  /** The counter group in which tasks note that they got a direct route. */
  static final String DIRECT = "direct";

  private TestTasks() {}

  static final class Split extends MapReduceBase implements Mapper<LongWritable, Text, Text, Text> {
    private boolean mayGoDirect;

    @Override
    public void configure(JobConf job) {
      mayGoDirect = job.getBoolean(DIRECT, false);
    }

    @Override
    public void map(LongWritable at, Text line, OutputCollector<Text, Text> out, Reporter reporter)
        throws IOException {
      String bytes = string(line);
      int bar = bytes.indexOf('|');
      ByteCollector direct = mayGoDirect ? FastShuffle.directOutput(out) : null;
      if (direct == null) {
        out.collect(OddKeys.text(bytes.substring(0, bar)), OddKeys.text(bytes.substring(bar + 1)));
      } else {
        reporter.incrCounter(DIRECT, "map", 1);
        direct.collect(line.getBytes(), 0, bar, bar + 1, line.getLength());
      }
    }
  }

  /** Shows the records in the order in which they come. */
  static final class Copy extends MapReduceBase implements Reducer<Text, Text, Text, Text> {
    private boolean mayGoDirect;

    @Override
    public void configure(JobConf job) {
      mayGoDirect = job.getBoolean(DIRECT, false);
    }

    @Override
    public void reduce(
        Text key, Iterator<Text> values, OutputCollector<Text, Text> out, Reporter reporter)
        throws IOException {
      ReduceInput in = mayGoDirect ? FastShuffle.directInput(values) : null;
      while (in == null && values.hasNext()) {
        out.collect(key, values.next());
      }
      ByteCollector copy =
          (bytes, keyStart, keyEnd, valueStart, valueEnd) ->
              out.collect(
                  OddKeys.text(OddKeys.string(bytes, keyStart, keyEnd)),
                  OddKeys.text(OddKeys.string(bytes, valueStart, valueEnd)));
      while (in != null && in.next(copy)) {
        reporter.incrCounter(DIRECT, "reduce", 1);
      }
    }
  }

  /** Shows each group whole, whatever the order of its values. */
  static final class Gather extends MapReduceBase implements Reducer<Text, Text, Text, Text> {
    @Override
    public void reduce(
        Text key, Iterator<Text> values, OutputCollector<Text, Text> out, Reporter reporter)
        throws IOException {
      List<String> all = new ArrayList<>();
      values.forEachRemaining(value -> all.add(string(value)));
      all.sort(null);
      out.collect(key, OddKeys.text(String.join(",", all)));
    }
  }

  static final class Sum extends MapReduceBase implements Reducer<Text, Text, Text, Text> {
    @Override
    public void reduce(
        Text key, Iterator<Text> values, OutputCollector<Text, Text> out, Reporter reporter)
        throws IOException {
      long sum = 0;
      while (values.hasNext()) {
        sum += Long.parseLong(values.next().toString());
      }
      out.collect(key, new Text(Long.toString(sum)));
    }
  }

  static final class NewSplit
      extends org.apache.hadoop.mapreduce.Mapper<LongWritable, Text, Text, Text> {
    @Override
    protected void map(LongWritable at, Text line, Context context)
        throws IOException, InterruptedException {
      String[] halves = string(line).split("\\|");
      context.write(OddKeys.text(halves[0]), OddKeys.text(halves[1]));
    }
  }

  static final class NewSum extends org.apache.hadoop.mapreduce.Reducer<Text, Text, Text, Text> {
    @Override
    protected void reduce(Text key, Iterable<Text> values, Context context)
        throws IOException, InterruptedException {
      long sum = 0;
      for (Text value : values) {
        sum += Long.parseLong(value.toString());
      }
      context.write(key, new Text(Long.toString(sum)));
    }
  }

  /** Spreads each key over three reducers, however many the job has. */
  static final class ByValue extends MapReduceBase implements Partitioner<Text, Text> {
    @Override
    public int getPartition(Text key, Text value, int partitions) {
      return Integer.parseInt(value.toString()) % 3;
    }
  }

  static final class Descending extends Text.Comparator {
    private static final long serialVersionUID = 1;

    @Override
    public int compare(byte[] left, int at, int size, byte[] right, int rightAt, int rightSize) {
      return super.compare(right, rightAt, rightSize, left, at, size);
    }
  }

  static final class ByFirstByte extends Text.Comparator {
    private static final long serialVersionUID = 1;

    @Override
    public int compare(Object left, Object right) {
      return ((Text) left).getBytes()[0] - ((Text) right).getBytes()[0];
    }
  }

  private static String string(Text text) {
    return OddKeys.string(text.getBytes(), 0, text.getLength());
  }
}
