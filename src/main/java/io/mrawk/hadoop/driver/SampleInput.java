package io.mrawk.hadoop.driver;

import io.mrawk.hadoop.client.Terminal;
import io.mrawk.hadoop.program.ProgramInput;
import io.mrawk.hadoop.task.ParquetInput;
import io.mrawk.hadoop.task.context.SharedProperties;
import io.mrawk.job.PhaseScript;
import io.mrawk.run.CommandLine;
import io.mrawk.runtime.Option;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.InputFormat;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapred.TextInputFormat;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/** Chooses the inputs of a {@link Sample}, and how many records each of their tasks reads. */
final class SampleInput implements InputFormat<Object, Object> {
  private static final String FORMAT = "mapred.input.format.class";
  private static final String OWN_FORMAT = "mrawk.sample.input.format";

  private static final String HEAD_LINES = "mrawk.sample.head.lines";
  private static final int FEW_INPUTS = 4;

  /** Call this last. {@code mapper} is null unless it is awk. */
  static void install(JobConf job, @Nullable PhaseScript mapper) {
    if (mapper != null) {
      CommandLine given = mapper.arguments();
      job.setLong(
          HEAD_LINES, given.options.number(Option.SKIP_LINES) + (given.has(Option.HEADER) ? 1 : 0));
    }
    job.setLong("mapreduce.input.fileinputformat.split.minsize", Long.MAX_VALUE);
    job.set(OWN_FORMAT, job.get(FORMAT, TextInputFormat.class.getName()));
    job.setInputFormat(SampleInput.class);
    WatchingRunner.install(job);
  }

  @Override
  public InputSplit[] getSplits(JobConf job, int wanted) throws IOException {
    // Hadoop saves the settings after this call, so the tasks see the job's own format.
    job.set(FORMAT, job.get(OWN_FORMAT));
    InputSplit[] all = job.getInputFormat().getSplits(job, 1);
    Arrays.sort(all, Comparator.comparing(Object::toString));
    int records = job.getInt(SharedProperties.SAMPLE, 0);
    Map<InputSplit, Integer> shares = choose(all, records, job);

    // What a short input cannot give falls to the longer ones.
    List<InputSplit> chosen = new ArrayList<>(shares.keySet());
    chosen.sort(Comparator.comparing(shares::get));
    for (int left = chosen.size(); left > 0; left--) {
      InputSplit split = chosen.get(chosen.size() - left);
      int share = left == 1 ? records : Math.min(records / left, shares.getOrDefault(split, 0));
      shares.put(split, share);
      records -= share;
    }
    // Hadoop numbers its tasks in this order.
    chosen.sort(Comparator.comparingLong(SampleInput::length).reversed());
    job.setStrings(
        SharedProperties.SAMPLE_SHARES,
        chosen.stream().map(split -> "" + shares.get(split)).toArray(String[]::new));
    Terminal.say(
        "sample: the first records of %d of %d inputs; the output is printed, and not kept"
            .formatted(chosen.size(), all.length));
    return chosen.toArray(new InputSplit[0]);
  }

  /** A few inputs that lie far apart, and more if those are too short, each with its count. */
  private Map<InputSplit, Integer> choose(InputSplit[] all, int records, JobConf job) {
    List<InputSplit> filled = Stream.of(all).filter(split -> length(split) > 0).toList();
    Set<InputSplit> candidates = new LinkedHashSet<>();
    for (int i = 0; i < FEW_INPUTS && !filled.isEmpty(); i++) {
      candidates.add(filled.get(i * filled.size() / FEW_INPUTS));
    }
    candidates.addAll(List.of(all));
    Map<InputSplit, Integer> counts = new LinkedHashMap<>();
    long total = 0;
    for (InputSplit split : candidates) {
      if (total >= records && counts.size() >= Math.min(FEW_INPUTS, records)) {
        break;
      }
      int count = count(split, records, job);
      if (count > 0) {
        counts.put(split, count);
        total += count;
      }
    }
    if (counts.isEmpty() && all.length > 0) {
      // The mapper's BEGIN and END still run.
      counts.put(all[0], 0);
    }
    return counts;
  }

  private int count(InputSplit split, int most, JobConf job) {
    if (split instanceof FileSplit file && ParquetInput.isParquet(file.getPath(), job)) {
      return most;
    }
    try (RecordReader<Object, Object> reader = getRecordReader(split, job, Reporter.NULL)) {
      Object key = reader.createKey();
      Object value = reader.createValue();
      long count = -job.getLong(HEAD_LINES, 0);
      while (count < most && reader.next(key, value)) {
        count++;
      }
      return (int) Math.max(0, count);
    } catch (IOException e) {
      // The task meets the same trouble, and reports it as the whole job would.
      return most;
    }
  }

  @Override
  @SuppressWarnings("unchecked")
  public RecordReader<Object, Object> getRecordReader(
      InputSplit split, JobConf job, Reporter reporter) throws IOException {
    InputFormat<?, ?> format = job.getInputFormat();
    if (format instanceof ProgramInput) {
      format = ReflectionUtils.newInstance(TextInputFormat.class, job);
    }
    return (RecordReader<Object, Object>) format.getRecordReader(split, job, reporter);
  }

  private static long length(InputSplit split) {
    try {
      return split.getLength();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
