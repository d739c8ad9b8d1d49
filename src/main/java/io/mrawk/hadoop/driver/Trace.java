package io.mrawk.hadoop.driver;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.mrawk.hadoop.client.JobRefusal;
import io.mrawk.hadoop.client.Terminal;
import io.mrawk.hadoop.task.context.SharedProperties;
import io.mrawk.hadoop.task.context.TaskContext;
import io.mrawk.hadoop.task.form.InputForms;
import io.mrawk.hadoop.task.form.InputForms.RecordEncoder;
import io.mrawk.job.Phase;
import io.mrawk.text.ByteBuilder;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Iterator;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Reducer;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.util.ReflectionUtils;

/** {@code --trace DIR}: saves both sides of the shuffle, whatever kind of task is on either. */
record Trace(Path directory) {

  private static final String REDUCER = "mrawk.trace.reducer.class";
  static final String DIRECTORY = "mrawk.trace.dir";

  void install(JobConf job) throws IOException {
    if (!SharedProperties.isLocal(job)) {
      throw new JobRefusal("--trace is for local runs: add -sample 1000, or -jt local");
    }
    String[] names = directory.toFile().list();
    if (Files.exists(directory) && (names == null || names.length > 0)) {
      throw new JobRefusal("--trace: " + directory + " already exists; remove it or name another");
    }
    Files.createDirectories(directory);
    job.set(DIRECTORY, directory.toString());
    // The fast paths go round the interfaces at which records are watched.
    job.setBoolean(SharedProperties.FAST, false);
    WatchingRunner.install(job);
    job.set(REDUCER, job.getReducerClass().getName());
    job.setReducerClass(SavingReducer.class);
  }

  /** Prints each partition's size, so that skew shows. */
  void summarize(JobConf job) throws IOException {
    Terminal.say("trace: " + directory);
    for (int partition = 0; partition < job.getNumReduceTasks(); partition++) {
      Path file = file(job, "reduce", partition);
      if (Files.exists(file)) {
        try (Stream<String> lines = Files.lines(file, ISO_8859_1)) {
          Terminal.say("partition " + partition + ": " + lines.count() + " records");
        }
      }
    }
  }

  private static Path file(Configuration job, String side, int task) {
    return Path.of(job.get(DIRECTORY), "%s-%05d".formatted(side, task));
  }

  /** The running task's file. */
  record Lines(RecordEncoder encoder, OutputStream file) {
    static Lines create(Configuration job, String side, RecordEncoder encoder) {
      try {
        Path path = Trace.file(job, side, job.getInt(MRJobConfig.TASK_PARTITION, 0));
        return new Lines(
            encoder,
            new BufferedOutputStream(Files.newOutputStream(path, StandardOpenOption.CREATE_NEW)));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    /** Returns the value. */
    Object save(Object key, Object value) {
      try {
        ByteBuilder line = new ByteBuilder();
        encoder.encode(key, value, line);
        file.write(line.array(), 0, line.length());
        return value;
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  /** Runs the job's own reducer, and saves its input as a script reads it. */
  @SuppressWarnings("NullAway.Init") // Hadoop calls configure first.
  static final class SavingReducer implements Reducer<Object, Object, Object, Object> {
    private Reducer<Object, Object, Object, Object> reducer;
    private Lines lines;

    @Override
    @SuppressWarnings("unchecked")
    public void configure(JobConf job) {
      reducer =
          (Reducer<Object, Object, Object, Object>)
              ReflectionUtils.newInstance(job.getClass(REDUCER, Object.class), job);
      lines = Lines.create(job, "reduce", InputForms.of(TaskContext.discarding(job), Phase.REDUCE));
    }

    @Override
    public void reduce(
        Object key, Iterator<Object> values, OutputCollector<Object, Object> out, Reporter reporter)
        throws IOException {
      Iterator<Object> saved =
          new Iterator<>() {
            @Override
            public boolean hasNext() {
              return values.hasNext();
            }

            @Override
            public Object next() {
              return lines.save(key, values.next());
            }
          };
      reducer.reduce(key, saved, out, reporter);
      values.forEachRemaining(value -> lines.save(key, value));
    }

    @Override
    public void close() throws IOException {
      lines.file().close();
      reducer.close();
    }
  }
}
