package io.mrawk.hadoop.task.context;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.counters.Limits;

/**
 * The counters that a job's scripts have named. Hadoop finds the job's total too large only after
 * it has committed the output; then it loses every counter, and does not say which was too many.
 */
public final class CounterBudget {
  private record Name(String group, String counter) {
    /** Fit for a file's name, and equal where Hadoop's shortened names are. */
    String digest() {
      return digest(Limits.filterGroupName(group))
          + "."
          + digest(Limits.filterCounterName(counter));
    }

    private static UUID digest(String text) {
      return UUID.nameUUIDFromBytes(text.getBytes(UTF_8));
    }
  }

  private final int hadoopCounters;
  private final int hadoopGroups;
  private final Set<String> digests = new HashSet<>();
  private final List<Name> unshared = new ArrayList<>();

  /** Sets aside Hadoop's own: bytes read, bytes written, and the six kinds of shuffle error. */
  CounterBudget(Configuration conf) {
    boolean shuffles = conf.getInt(MRJobConfig.NUM_REDUCES, 1) > 0;
    hadoopCounters = shuffles ? 8 : 2;
    hadoopGroups = shuffles ? 3 : 2;
  }

  /** Fails if the counters known to this JVM leave no room for this one. */
  synchronized void claim(String group, String counter) throws TaskFailure {
    Name name = new Name(group, counter);
    if (digests.add(name.digest())) {
      unshared.add(name);
      check(name);
    }
  }

  /**
   * On a cluster, checks against the other tasks' counters too. Each name is an empty directory
   * among the job's staged files, so a task that brings no new name makes one listing.
   */
  public synchronized void share(Configuration conf) throws IOException {
    String staged = conf.get(MRJobConfig.MAPREDUCE_JOB_DIR);
    if (unshared.isEmpty() || staged == null || SharedProperties.isLocal(conf)) {
      return;
    }
    Path directory = new Path(staged, "mrawk-counters");
    FileSystem files = directory.getFileSystem(conf);
    Set<String> shared = files.exists(directory) ? list(files, directory) : Set.of();
    Name blamed = unshared.get(unshared.size() - 1);
    List<Name> added = unshared.stream().filter(name -> !shared.contains(name.digest())).toList();
    for (Name name : added) {
      files.mkdirs(new Path(directory, name.digest()));
      blamed = name;
    }
    digests.addAll(added.isEmpty() ? shared : list(files, directory));
    unshared.clear();
    check(blamed);
  }

  static String tooManyCounters(String group, String counter) {
    return "too many counters: '%s,%s' passes the limit of %d, which includes Hadoop's own (%s)"
        .formatted(group, counter, Limits.getCountersMax(), MRJobConfig.COUNTERS_MAX_KEY);
  }

  private void check(Name latest) throws TaskFailure {
    long groups =
        digests.stream().map(name -> name.substring(0, name.indexOf('.'))).distinct().count();
    if (groups + hadoopGroups > Limits.getGroupsMax()) {
      throw new TaskFailure(
          "too many counter groups: '%s' passes the limit of %d, which includes Hadoop's own (%s)"
              .formatted(latest.group, Limits.getGroupsMax(), MRJobConfig.COUNTER_GROUPS_MAX_KEY));
    }
    if (digests.size() + hadoopCounters > Limits.getCountersMax()) {
      throw new TaskFailure(tooManyCounters(latest.group, latest.counter));
    }
  }

  private static Set<String> list(FileSystem files, Path directory) throws IOException {
    return Set.copyOf(
        Arrays.stream(files.listStatus(directory)).map(file -> file.getPath().getName()).toList());
  }
}
