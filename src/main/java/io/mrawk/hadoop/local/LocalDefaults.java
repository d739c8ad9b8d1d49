package io.mrawk.hadoop.local;

import io.mrawk.hadoop.client.TemporaryDirectory;
import io.mrawk.hadoop.compat.JobProperties;
import io.mrawk.hadoop.task.context.SharedProperties;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.metrics2.MetricsSystem;
import org.apache.hadoop.metrics2.impl.MetricsSystemImpl;
import org.apache.hadoop.metrics2.lib.DefaultMetricsSystem;

/** Changes the defaults that suit Hadoop's local runner badly. */
public final class LocalDefaults {
  private LocalDefaults() {}

  /** Settings that must be in place before the job is built. */
  public static void configure(Configuration conf, TemporaryDirectory scratch) throws IOException {
    // Hadoop leaves directories behind in both places.
    // They are set on the job, as MapReduce's defaults override its settings in core-site.xml.
    JobProperties.replaceDefault(conf, "hadoop.tmp.dir", scratch.directory("hadoop").toString());
    JobProperties.replaceDefault(
        conf, "mapreduce.jobtracker.staging.root.dir", scratch.directory("staging").toString());
    if (SharedProperties.isFast(conf)) {
      JobProperties.replaceDefault(conf, "io.file.buffer.size", "65536");
      JobProperties.replaceDefault(conf, "fs.file.impl", QuickLocalFileSystem.class.getName());
      // Reading the command line has put Hadoop's own in the cache.
      FileSystem.getLocal(conf).close();
      DefaultMetricsSystem.setInstance(new UnpublishedMetrics());
    }
  }

  /** Starting Hadoop's metrics loads a JMX server and a configuration library that nobody uses. */
  private static final class UnpublishedMetrics extends MetricsSystemImpl {
    @Override
    public synchronized MetricsSystem init(String prefix) {
      return this;
    }
  }
}
