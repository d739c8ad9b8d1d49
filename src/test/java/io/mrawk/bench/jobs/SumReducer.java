package io.mrawk.bench.jobs;

import java.io.IOException;
import java.util.Iterator;
import java.util.Locale;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.MapReduceBase;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Reducer;
import org.apache.hadoop.mapred.Reporter;

/** Adds up the counts and the amounts that {@link ProjectMapper} emits for a key. */
public final class SumReducer extends MapReduceBase implements Reducer<Text, Text, Text, Text> {
  private final TabFields fields = new TabFields(2);
  private final Text totals = new Text();

  @Override
  public void reduce(
      Text key, Iterator<Text> values, OutputCollector<Text, Text> output, Reporter reporter)
      throws IOException {
    long count = 0;
    double amount = 0;
    while (values.hasNext()) {
      fields.split(values.next());
      count += Long.parseLong(fields.get(1));
      amount += Double.parseDouble(fields.get(2));
    }
    totals.set(String.format(Locale.ROOT, "%d\t%.2f", count, amount));
    output.collect(key, totals);
  }
}
