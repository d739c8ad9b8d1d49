package io.mrawk.hadoop.task.context;

import io.mrawk.profile.Profile;
import io.mrawk.run.CompiledScript;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRJobConfig;

/** What the tasks and the many combiners of one job share when they run in one JVM. */
public final class JobState {
  /** Tasks are not told when their job ends, so only the latest jobs are kept. */
  private static final int JOBS_KEPT = 8;

  private static final Map<String, JobState> LATEST = new LinkedHashMap<>();

  private final Map<String, CompiledScript> programs = new HashMap<>();
  private final Map<String, Profile> profiles = new HashMap<>();
  public final CounterBudget budget;

  private JobState(Configuration conf) {
    budget = new CounterBudget(conf);
  }

  public static synchronized JobState of(Configuration conf) {
    String id = conf.get(MRJobConfig.ID);
    if (id == null) {
      return new JobState(conf);
    }
    JobState state = LATEST.computeIfAbsent(id, unused -> new JobState(conf));
    if (LATEST.size() > JOBS_KEPT) {
      LATEST.remove(LATEST.keySet().iterator().next());
    }
    return state;
  }

  /** A program keeps its hot code, so later tasks start at full speed. */
  public synchronized CompiledScript program(String arguments, Supplier<CompiledScript> compiler) {
    return programs.computeIfAbsent(arguments, unused -> compiler.get());
  }

  /** Adds a run's profile to those of the earlier runs that have this key, and returns the sum. */
  public synchronized Profile addUp(String key, Profile run) {
    Profile earlier = profiles.put(key, run);
    if (earlier != null) {
      run.add(earlier.toBytes());
    }
    return run;
  }
}
