package io.mrawk.hadoop.driver;

import io.mrawk.hadoop.client.JobRefusal;
import io.mrawk.hadoop.client.Terminal;
import io.mrawk.hadoop.task.context.SharedProperties;
import io.mrawk.runtime.compression.Compression;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.TextOutputFormat;
import org.apache.hadoop.mapred.lib.LazyOutputFormat;
import org.apache.hadoop.mapred.lib.MultipleTextOutputFormat;
import org.apache.hadoop.mapred.lib.NullOutputFormat;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** {@code -sample N}: runs the job locally on N records, and prints its output. */
record Sample(int records) {
  private static final String FORMAT = "mapred.output.format.class";

  static Sample of(String records) {
    if (!records.matches("0*[1-9]\\d{0,8}")) {
      throw new JobRefusal("-sample takes a number of records from 1, not '" + records + "'");
    }
    return new Sample(Integer.parseInt(records));
  }

  /** Makes the job a local one. Its default file system stays, so that its inputs are found. */
  void configure(Configuration conf) {
    conf.setInt(SharedProperties.SAMPLE, records);
    conf.set(MRConfig.FRAMEWORK_NAME, MRConfig.LOCAL_FRAMEWORK_NAME);
    conf.setBoolean(Containers.GROUP_SPLITS, false);
    conf.setBoolean(FileOutputFormat.COMPRESS, false);
    conf.unset(MRJobConfig.MAPREDUCE_APPLICATION_FRAMEWORK_PATH);
    conf.unset(MRJobConfig.MR_JOB_END_NOTIFICATION_URL);
  }

  /** Another format could not be printed, and might write elsewhere than in the directory. */
  void useTextOutput(JobConf job) {
    boolean isLazy = job.get(FORMAT, "").equals(LazyOutputFormat.class.getName());
    String setting = isLazy ? "mapreduce.output.lazyoutputformat.outputformat" : FORMAT;
    Class<?> format = job.getClass(setting, TextOutputFormat.class);
    if (Stream.<Class<?>>of(
            TextOutputFormat.class, MultipleTextOutputFormat.class, NullOutputFormat.class)
        .noneMatch(kept -> kept.isAssignableFrom(format))) {
      job.set(setting, TextOutputFormat.class.getName());
    }
  }

  /** Prints the part files and then all others, with each one's name on standard error. */
  void print(Path output) throws IOException {
    List<String> names;
    try (Stream<Path> files = Files.walk(output)) {
      names =
          files
              .filter(file -> Files.isRegularFile(file) && file.toFile().length() > 0)
              .map(file -> output.relativize(file).toString())
              .filter(name -> !name.matches("_SUCCESS|(.*/)?\\..*\\.crc"))
              .sorted(
                  Comparator.comparing((String name) -> !name.matches("part-\\d+"))
                      .thenComparing(name -> name))
              .toList();
    }
    for (String name : names) {
      Terminal.say("==> " + name + " <==");
      Compression format = Compression.of(name);
      try (InputStream stored = Files.newInputStream(output.resolve(name));
          InputStream text = format == null ? stored : format.unpack(stored)) {
        text.transferTo(System.out);
      }
      System.out.flush();
    }
  }
}
