package io.mrawk.hadoop;

import io.mrawk.Awk;
import io.mrawk.AwkArguments;
import io.mrawk.hadoop.codec.Codecs;
import io.mrawk.hadoop.task.ShippedFiles;
import io.mrawk.hadoop.task.form.OutputForms;
import io.mrawk.job.Phase;
import io.mrawk.job.ShellWords;
import io.mrawk.run.CommandLine;
import io.mrawk.runtime.Option;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.jspecify.annotations.Nullable;

/**
 * Attaches scripts to a Java job of either API. It sets the task classes and the types that they
 * produce, and ships the scripts and this library's jar.
 *
 * <pre>{@code
 * AwkJob.of(job)
 *     .ship(Path.of("scripts/sum.awk"))
 *     .mapper("-F", "\t", "{ print $1 FS $3 }")
 *     .reducer("-f", "sum.awk");
 * }</pre>
 *
 * <p>Each phase takes awk's arguments and compiles them at once, so ship a script before naming it.
 * A fault is an {@link io.mrawk.AwkException}.
 */
public final class AwkJob {
  private final JobConf conf;
  private final @Nullable Job newApi;
  private final Map<String, Path> shipped = new HashMap<>();

  private AwkJob(Configuration conf, @Nullable Job newApi) {
    this.conf = (JobConf) conf;
    this.newApi = newApi;
    ShippedFiles.shipOwnJar(conf);
    Codecs.addToLookup(conf);
  }

  /** For a job of the {@code mapred} API. */
  public static AwkJob of(JobConf job) {
    return new AwkJob(job, null);
  }

  /** For a job of the {@code mapreduce} API. */
  public static AwkJob of(Job job) {
    return new AwkJob(job.getConfiguration(), job);
  }

  /**
   * Ships a script or a side table, which the tasks find under its base name.
   *
   * @throws IllegalArgumentException if another file of that name has been shipped
   */
  public AwkJob ship(Path file) {
    Path absolute = file.toAbsolutePath().normalize();
    Path earlier = shipped.putIfAbsent(absolute.getFileName().toString(), absolute);
    if (earlier != null && !earlier.equals(absolute)) {
      throw new IllegalArgumentException(file + " has the same name as " + earlier);
    }
    ShippedFiles.ship(conf, "tmpfiles", absolute.toUri());
    return this;
  }

  /** Maps with a script. Its types are the job's too, unless a reducer's are set. */
  public AwkJob mapper(String... arguments) {
    attach(Phase.MAP, arguments);
    if (CommandLine.parse(List.of(arguments)).has(Option.RECURSIVE)) {
      conf.setBoolean(FileInputFormat.INPUT_DIR_RECURSIVE, true);
    }
    if (newApi != null) {
      newApi.setMapperClass(AwkMapper.class);
    } else {
      conf.setMapperClass(AwkMapper.class);
      conf.setMapRunnerClass(AwkMapRunner.class);
    }
    conf.setMapOutputKeyClass(OutputForms.keyClass(conf, Phase.MAP));
    conf.setMapOutputValueClass(OutputForms.valueClass(conf, Phase.MAP));
    conf.setIfUnset(Job.OUTPUT_KEY_CLASS, conf.getMapOutputKeyClass().getName());
    conf.setIfUnset(Job.OUTPUT_VALUE_CLASS, conf.getMapOutputValueClass().getName());
    return this;
  }

  /** Combines with a script. */
  public AwkJob combiner(String... arguments) {
    attach(Phase.COMBINE, arguments);
    if (newApi != null) {
      newApi.setCombinerClass(AwkCombiner.class);
    } else {
      conf.setCombinerClass(AwkCombiner.class);
    }
    return this;
  }

  /** Reduces with a script. After a Java mapper, set the map's output types as well. */
  public AwkJob reducer(String... arguments) {
    attach(Phase.REDUCE, arguments);
    if (newApi != null) {
      newApi.setReducerClass(AwkReducer.class);
    } else {
      conf.setReducerClass(AwkReducer.class);
    }
    conf.setOutputKeyClass(OutputForms.keyClass(conf, Phase.REDUCE));
    conf.setOutputValueClass(OutputForms.valueClass(conf, Phase.REDUCE));
    return this;
  }

  private void attach(Phase phase, String... arguments) {
    List<String> words = List.of(arguments);
    AwkArguments.parse(words).compile(this::locate, Awk.processEnvironment());
    conf.set(phase.argumentsSetting(), ShellWords.join(words));
  }

  private Path locate(String name) throws NoSuchFileException {
    Path path = Path.of(name).normalize();
    Path file = path.isAbsolute() ? path : shipped.get(path.toString());
    if (file == null) {
      throw new NoSuchFileException(name, null, "it has not been shipped");
    }
    return file;
  }
}
