package io.mrawk.bench.jobs;

import java.io.IOException;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.MapReduceBase;
import org.apache.hadoop.mapred.Mapper;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Reporter;

/** Keeps the table's December rows whose count is over 900, except those of city7. */
public final class FilterMapper extends MapReduceBase
    implements Mapper<LongWritable, Text, Text, NullWritable> {
  private final TabFields fields = new TabFields(5);

  @Override
  public void map(
      LongWritable offset, Text line, OutputCollector<Text, NullWritable> output, Reporter reporter)
      throws IOException {
    fields.split(line);
    if (Integer.parseInt(fields.get(3)) > 900
        && !fields.get(2).equals("city7")
        && fields.get(5).startsWith("12", 5)) {
      output.collect(line, NullWritable.get());
    }
  }
}
