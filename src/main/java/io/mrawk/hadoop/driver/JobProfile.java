package io.mrawk.hadoop.driver;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrawk.hadoop.client.JobRefusal;
import io.mrawk.hadoop.client.PhasePlan;
import io.mrawk.hadoop.client.TemporaryDirectory;
import io.mrawk.hadoop.client.Terminal;
import io.mrawk.hadoop.task.context.SharedProperties;
import io.mrawk.job.Phase;
import io.mrawk.job.PhaseScript;
import io.mrawk.profile.Profile;
import io.mrawk.runtime.SystemErrors;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.FileOutputFormat;
import org.apache.hadoop.mapred.JobConf;
import org.jspecify.annotations.Nullable;

/** {@code -profile FILE}: has the tasks profile their scripts, and adds up what they leave. */
final class JobProfile {
  /** One phase's script, and the sum of its tasks' profiles. */
  private record Part(PhasePlan plan, Profile sum) {}

  private final @Nullable File report;
  private final @Nullable Consumer<Profile> listener;
  private final List<Part> parts = new ArrayList<>();
  private @Nullable Path directory;

  /** With a listener, the job is profiled though no report is asked for. */
  JobProfile(@Nullable File report, @Nullable Consumer<Profile> listener) {
    this.report = report;
    this.listener = listener;
  }

  void install(
      JobConf job,
      List<PhasePlan> plans,
      Map<Phase, PhaseScript> scripts,
      TemporaryDirectory scratch,
      boolean inBackground)
      throws IOException {
    if (report == null && listener == null) {
      return;
    }
    for (PhasePlan plan : plans) {
      PhaseScript script = scripts.get(plan.phase());
      if (plan.isAwk() && script != null) {
        parts.add(new Part(plan, new Profile(script.program().profiled().facts())));
      }
    }
    boolean isLocal = SharedProperties.isLocal(job);
    if (report != null && (parts.isEmpty() || (inBackground && !isLocal))) {
      throw new JobRefusal(
          parts.isEmpty()
              ? "-profile needs an awk script that is on this machine and runs in the JVM"
              : "-profile must wait for the job's end; leave out -background");
    }
    // A file that cannot be written is better found before the job than after it.
    write(new byte[0], false);
    // Local tasks are never retried, and their profiles are of use even if the job fails.
    String place = isLocal ? scratch.directory("profile").toUri().toString() : "_profile";
    job.set(SharedProperties.PROFILE_DIRECTORY, place);
    directory = new Path(FileOutputFormat.getOutputPath(job), place);
  }

  /** Takes the tasks' files out of the job's output, once the job is over. */
  void collect(Configuration job) throws IOException {
    FileSystem files = directory == null ? null : directory.getFileSystem(job);
    if (files == null || !files.exists(directory)) {
      return;
    }
    for (Part part : parts) {
      String prefix = part.plan.phase() + "-";
      for (FileStatus file :
          files.listStatus(directory, path -> path.getName().startsWith(prefix))) {
        // A task that was killed may have left less.
        if (file.getLen() == part.sum.byteCount()) {
          try (InputStream in = files.open(file.getPath())) {
            part.sum.add(in.readAllBytes());
          }
        }
      }
      String role = parts.size() > 1 ? part.plan.phase().role() + ": " : "";
      write(("==> " + role + part.plan.what() + " <==\n").getBytes(UTF_8), true);
      write(part.sum.report(), true);
      write(new byte[] {'\n'}, true);
      if (listener != null) {
        listener.accept(part.sum);
      }
    }
    files.delete(directory, true);
    if (report != null) {
      Terminal.say("profile: " + report);
    }
  }

  private void write(byte[] text, boolean appends) {
    String name = String.valueOf(report);
    if (name.equals("/dev/stdout") || name.equals("/dev/stderr")) {
      // Opening these anew would empty a file that they are redirected to.
      (name.equals("/dev/stdout") ? System.out : System.err).writeBytes(text);
    } else if (report != null) {
      try (OutputStream out = new FileOutputStream(report, appends)) {
        out.write(text);
      } catch (IOException e) {
        throw new JobRefusal("-profile: cannot write " + report + ": " + SystemErrors.reason(e));
      }
    }
  }
}
