package io.mrawk.hadoop.driver;

import io.mrawk.hadoop.task.form.InputForms;
import io.mrawk.hadoop.task.form.RecordEncoder;
import io.mrawk.text.ByteBuilder;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Iterator;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Reducer;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.util.ReflectionUtils;

/** Runs the job's own reducer, and saves its input as a script reads it. */
@SuppressWarnings("NullAway.Init") // Hadoop calls configure first.
final class TracingReducer implements Reducer<Object, Object, Object, Object> {
  private final ByteBuilder line = new ByteBuilder();
  private Reducer<Object, Object, Object, Object> reducer;
  private RecordEncoder encoder;
  private OutputStream file;

  @Override
  @SuppressWarnings("unchecked")
  public void configure(JobConf job) {
    reducer =
        (Reducer<Object, Object, Object, Object>)
            ReflectionUtils.newInstance(job.getClass(Trace.REDUCER, Object.class), job);
    encoder = InputForms.ofReducer(job);
    try {
      file = Trace.create(job, "reduce");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void reduce(
      Object key, Iterator<Object> values, OutputCollector<Object, Object> out, Reporter reporter)
      throws IOException {
    Iterator<Object> watched =
        new Iterator<>() {
          @Override
          public boolean hasNext() {
            return values.hasNext();
          }

          @Override
          public Object next() {
            return save(key, values.next());
          }
        };
    reducer.reduce(key, watched, out, reporter);
    while (values.hasNext()) {
      save(key, values.next());
    }
  }

  @Override
  public void close() throws IOException {
    file.close();
    reducer.close();
  }

  private Object save(Object key, Object value) {
    try {
      line.setLength(0);
      encoder.encode(key, value, line);
      file.write(line.array(), 0, line.length());
      return value;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
