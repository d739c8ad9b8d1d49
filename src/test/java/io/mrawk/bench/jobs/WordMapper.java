package io.mrawk.bench.jobs;

import java.io.IOException;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.Counters;
import org.apache.hadoop.mapred.MapReduceBase;
import org.apache.hadoop.mapred.Mapper;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Reporter;

/** Emits each word with a 1, and counts the words in a Hadoop counter. */
public final class WordMapper extends MapReduceBase
    implements Mapper<LongWritable, Text, Text, Text> {
  private final Text one = new Text("1");
  private final Text word = new Text();
  private Counters.Counter seen;

  @Override
  public void map(
      LongWritable offset, Text line, OutputCollector<Text, Text> output, Reporter reporter)
      throws IOException {
    if (seen == null) {
      seen = reporter.getCounter("words", "seen");
    }
    byte[] bytes = line.getBytes();
    int length = line.getLength();
    int start = 0;
    for (int at = 0; at <= length; at++) {
      if (at == length || bytes[at] == ' ' || bytes[at] == '\t') {
        if (at > start) {
          word.set(bytes, start, at - start);
          output.collect(word, one);
          seen.increment(1);
        }
        start = at + 1;
      }
    }
  }
}
