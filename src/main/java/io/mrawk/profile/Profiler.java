package io.mrawk.profile;

import io.mrawk.analysis.SpecialVariable;
import io.mrawk.eval.RunState;
import io.mrawk.eval.Tally;
import io.mrawk.runtime.value.AwkArray;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.ToLongFunction;

/** Makes the profile of a run. The nodes count, and a thread samples the time and the arrays. */
public final class Profiler implements Runnable {
  private static final long PERIOD_NANOS = 1_000_000;

  private final RunState state;
  private final Tally tally;
  private final Profile profile;
  private volatile boolean isStopped;

  private Profiler(RunState state) {
    this.state = state;
    profile = new Profile(state.program.facts());
    tally = new Tally(profile.sites.size(), new ConcurrentHashMap<>(), profile.elements);
  }

  /** Call this on the script's thread, before BEGIN. */
  public static Profiler start(RunState state) {
    Profiler profiler = new Profiler(state);
    state.tally = profiler.tally;
    state.tally.start();
    Thread thread = new Thread(profiler, "mrawk-profiler");
    thread.setDaemon(true);
    thread.start();
    return profiler;
  }

  @Override
  public void run() {
    while (!isStopped) {
      LockSupport.parkNanos(PERIOD_NANOS);
      try {
        sample();
      } catch (OutOfMemoryError e) {
        // A script that fills the heap is about to fail, and to say so itself.
      }
    }
  }

  /**
   * This reads what other threads are changing. A stale value only makes a sample a little late.
   */
  private synchronized void sample() {
    tally.inUse.keySet().removeIf(thread -> !thread.isAlive());
    for (Map.Entry<Thread, Tally> each : tally.inUse.entrySet()) {
      int site = (int) each.getValue().cells[Tally.RUNNING] - Tally.FIRST;
      if (site >= 0) {
        profile.samples[site]++;
      } else if (each.getKey().getState() == Thread.State.RUNNABLE) {
        // Any other thread is waiting for a chunk, or for the threads that run the chunks.
        profile.samples[profile.sites.size()]++;
      }
    }
    measureArrays(AwkArray::size);
  }

  private void measureArrays(ToLongFunction<AwkArray> size) {
    for (int slot = SpecialVariable.COUNT; slot < profile.elements.length; slot++) {
      if (state.values[slot] instanceof AwkArray array) {
        tally.noteSize(slot, size.applyAsLong(array));
      }
    }
  }

  /** Call this on the script's thread, which alone may look into subarrays. */
  public void stop() {
    isStopped = true;
    measureArrays(Profiler::sizeWithSubarrays);
  }

  private static long sizeWithSubarrays(AwkArray outermost) {
    long size = 0;
    Deque<AwkArray> arrays = new ArrayDeque<>(List.of(outermost));
    while (!arrays.isEmpty()) {
      size += arrays.getFirst().size();
      arrays.pop().subarrays().forEach(arrays::push);
    }
    return size;
  }

  /** What the run has done so far. Any thread may ask. */
  public synchronized Profile profile() {
    Profile copy = new Profile(profile.facts);
    copy.add(profile.toBytes());
    System.arraycopy(tally.counts(), 0, copy.counts, 0, copy.counts.length);
    return copy;
  }
}
