package io.mrawk.hadoop.local;

import io.mrawk.hadoop.client.JobRefusal;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.nativeio.NativeIO;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.FileOutputFormat;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.security.SecurityUtil;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.security.UserGroupInformation.AuthenticationMethod;

/**
 * Local runs on a machine whose site files turn Kerberos on. Hadoop's reducers then read map output
 * only through its native library, which the launcher does not bring.
 */
final class LocalKerberos {
  private LocalKerberos() {}

  /**
   * Where the library is missing, runs a job on local files without Kerberos, and refuses others.
   */
  static void prepare(JobConf job) throws IOException {
    if (job.getNumReduceTasks() == 0
        || !UserGroupInformation.isSecurityEnabled()
        || NativeIO.isAvailable()) {
      return;
    }
    List<Path> paths = new ArrayList<>(List.of(FileInputFormat.getInputPaths(job)));
    paths.add(FileOutputFormat.getOutputPath(job));
    for (Path path : paths) {
      if (!"file".equals(path.getFileSystem(job).getUri().getScheme())) {
        throw new JobRefusal(
            "under Kerberos, a local run that has a reducer and uses "
                + path
                + " needs Hadoop's native library: start it with 'hadoop jar', or name the folder of libhadoop.so in LD_LIBRARY_PATH");
      }
    }
    SecurityUtil.setAuthenticationMethod(AuthenticationMethod.SIMPLE, job);
    UserGroupInformation.setConfiguration(job);
  }
}
