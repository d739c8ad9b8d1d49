package io.mrawk.bench.jobs;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Iterator;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.MapReduceBase;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Reducer;
import org.apache.hadoop.mapred.Reporter;

/** Adds up the counts of a word. */
public final class CountReducer extends MapReduceBase
    implements Reducer<Text, Text, Text, LongWritable> {
  private final LongWritable total = new LongWritable();

  @Override
  public void reduce(
      Text word,
      Iterator<Text> counts,
      OutputCollector<Text, LongWritable> output,
      Reporter reporter)
      throws IOException {
    long sum = 0;
    while (counts.hasNext()) {
      Text count = counts.next();
      sum +=
          Long.parseLong(
              new String(count.getBytes(), 0, count.getLength(), StandardCharsets.US_ASCII));
    }
    total.set(sum);
    output.collect(word, total);
  }
}
