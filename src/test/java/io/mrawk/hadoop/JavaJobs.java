package io.mrawk.hadoop;

import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** A Java program that sets up a job with scripts, under either API. */
public final class JavaJobs {
  /** Sums the second field for each first one, in any phase, and counts the runs that end. */
  public static final String SUM =
      """
      { sum[$1] += $2 }
      END {
          for (key in sum) print key "\\t" sum[key]
          if (mapping) print "maps\\t1"
          if (mapping) print "reporter:counter:g,records," NR > "/dev/stderr"
      }
      """;

  private JavaJobs() {}

  /** Takes the API's name, the script, the input and the output. */
  public static void main(String[] args) throws Exception {
    Job job = build(args[0], Path.of(args[1]), args[2], args[3]);
    System.exit(job.waitForCompletion(true) ? 0 : 1);
  }

  static Job build(String api, Path script, String input, String output) throws Exception {
    Configuration conf = new Configuration();
    conf.setInt(Job.COMPLETION_POLL_INTERVAL_KEY, 20);
    Job job = Job.getInstance(conf);
    FileInputFormat.addInputPath(job, new org.apache.hadoop.fs.Path(input));
    FileOutputFormat.setOutputPath(job, new org.apache.hadoop.fs.Path(output));
    AwkJob awk =
        api.equals("mapred") ? AwkJob.of((JobConf) job.getConfiguration()) : AwkJob.of(job);
    String name = script.getFileName().toString();
    awk.ship(script).mapper("-v", "mapping=1", "-f", name).combiner("-f", name).reducer("-f", name);
    return job;
  }
}
