package io.mrawk.hadoop.shuffle;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.Counters;
import org.apache.hadoop.mapred.JobClient;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RunningJob;
import org.apache.hadoop.mapreduce.TaskCounter;

/** What a job in this JVM came to: its part files, with a character for each byte, and counters. */
record LocalJob(boolean succeeded, List<String> parts, Counters counters) {
  /** Spares each job the dozens of chmod processes that Hadoop would start. */
  static final class WithoutModes extends LocalFileSystem {
    WithoutModes() {
      super(
          new RawLocalFileSystem() {
            @Override
            public void setPermission(org.apache.hadoop.fs.Path path, FsPermission mode) {}
          });
    }
  }

  /** A job with one map for each list of lines, which copies them to its output. */
  static JobConf over(Path folder, List<List<String>> files) throws IOException {
    Path input = Files.createDirectories(folder.resolve("in"));
    for (int i = 0; i < files.size(); i++) {
      Files.write(input.resolve("file" + i), files.get(i), ISO_8859_1);
    }
    JobConf job = new JobConf();
    job.set("fs.file.impl", WithoutModes.class.getName());
    job.setBoolean("fs.file.impl.disable.cache", true);
    job.set("hadoop.tmp.dir", folder.resolve("tmp").toString());
    job.set("mapreduce.jobtracker.staging.root.dir", folder.resolve("staging").toString());
    job.set("mapreduce.input.fileinputformat.inputdir", input.toString());
    job.setInt("mapreduce.client.completion.pollinterval", 10);
    job.setInt("mapreduce.task.io.sort.mb", 16);
    job.setMapperClass(TestTasks.Split.class);
    job.setReducerClass(TestTasks.Copy.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(Text.class);
    return job;
  }

  static LocalJob run(JobConf job, Path output) throws IOException {
    job.set("mapreduce.output.fileoutputformat.outputdir", output.toString());
    try (JobClient client = new JobClient(job)) {
      RunningJob running = client.submitJob(job);
      running.waitForCompletion();
      List<String> parts = new ArrayList<>();
      String name = job.getUseNewReducer() ? "part-r-%05d" : "part-%05d";
      for (int i = 0; running.isSuccessful() && i < job.getNumReduceTasks(); i++) {
        parts.add(Files.readString(output.resolve(name.formatted(i)), ISO_8859_1));
      }
      return new LocalJob(running.isSuccessful(), parts, running.getCounters());
    }
  }

  long count(TaskCounter counter) {
    return counters.getCounter(counter);
  }

  long directRecords(String side) {
    return counters.findCounter(TestTasks.DIRECT, side).getValue();
  }
}
