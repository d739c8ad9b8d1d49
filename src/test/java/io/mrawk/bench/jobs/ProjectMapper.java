package io.mrawk.bench.jobs;

import java.io.IOException;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.MapReduceBase;
import org.apache.hadoop.mapred.Mapper;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Reporter;

/** Emits the table's user and city as the key, and its count and amount as the value. */
public final class ProjectMapper extends MapReduceBase
    implements Mapper<LongWritable, Text, Text, Text> {
  private final TabFields fields = new TabFields(4);
  private final Text key = new Text();
  private final Text value = new Text();

  @Override
  public void map(
      LongWritable offset, Text line, OutputCollector<Text, Text> output, Reporter reporter)
      throws IOException {
    fields.split(line);
    fields.copy(1, 2, key);
    fields.copy(3, 4, value);
    output.collect(key, value);
  }
}
