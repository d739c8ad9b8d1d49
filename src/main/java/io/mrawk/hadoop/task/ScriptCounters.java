package io.mrawk.hadoop.task;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrawk.hadoop.task.context.TaskContext;
import io.mrawk.hadoop.task.context.TaskFailure;
import io.mrawk.text.Str;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.hadoop.mapreduce.Counter;
import org.jspecify.annotations.Nullable;

/**
 * A script's counters. A line whose {@code group,name} has been seen costs one lookup of its bytes;
 * Hadoop's synchronized counters are brought up to date only by {@link #report}.
 */
final class ScriptCounters {
  private static final int MAX_PLAIN_DIGITS = 18;

  private final TaskContext task;
  private final Map<Str, Tally> byName = new HashMap<>();
  private final Queue<Tally> tallies = new ConcurrentLinkedQueue<>();

  ScriptCounters(TaskContext task) {
    this.task = task;
  }

  /** Takes {@code group,name,amount}; returns false if the bytes are not that. */
  boolean add(byte[] line, int from, int to) throws TaskFailure {
    long amount = 0;
    long scale = 1;
    int at = to;
    while (at > from && to - at < MAX_PLAIN_DIGITS && line[at - 1] >= '0' && line[at - 1] <= '9') {
      amount += scale * (line[--at] - '0');
      scale *= 10;
    }
    Tally known = at < to ? byName.get(new Str(line, from, at)) : null;
    if (known == null) {
      return parse(new String(line, from, to - from, UTF_8));
    }
    known.add(amount);
    return true;
  }

  /** Passes what has been added since the last call on to Hadoop. Any thread may call it. */
  synchronized void report() {
    for (Tally tally : tallies) {
      long total = tally.total.get();
      tally.counter.increment(total - tally.reported);
      tally.reported = total;
    }
  }

  @SuppressWarnings("StringSplitter") // Streaming too ignores trailing commas.
  private boolean parse(String line) throws TaskFailure {
    String[] columns = line.trim().split(",");
    Long amount = columns.length == 3 ? wholeNumber(columns[2]) : null;
    if (amount == null) {
      return false;
    }
    Str name = new Str((columns[0] + "," + columns[1] + ",").getBytes(UTF_8));
    Tally tally = byName.get(name);
    if (tally == null) {
      tally = new Tally(task.claimCounter(columns[0], columns[1]));
      byName.put(name, tally);
      tallies.add(tally);
    }
    tally.add(amount);
    return true;
  }

  private static @Nullable Long wholeNumber(String text) {
    try {
      return Long.valueOf(text);
    } catch (NumberFormatException e) {
      return null;
    }
  }

  private static final class Tally {
    private final Counter counter;
    private final AtomicLong total = new AtomicLong();
    private long reported;

    Tally(Counter counter) {
      this.counter = counter;
    }

    // Writes to standard error never overlap, so this needs no atomic addition.
    void add(long amount) {
      total.setOpaque(total.getPlain() + amount);
    }
  }
}
