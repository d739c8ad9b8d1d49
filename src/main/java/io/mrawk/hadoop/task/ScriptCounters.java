package io.mrawk.hadoop.task;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrawk.text.Bytes;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.StatusReporter;
import org.apache.hadoop.mapreduce.counters.LimitExceededException;
import org.jspecify.annotations.Nullable;

/**
 * A script's counters. A line whose {@code group,name} has been seen costs one lookup of its bytes;
 * Hadoop's synchronized counters are brought up to date only by {@link #report}.
 */
final class ScriptCounters {
  private static final int MAX_PLAIN_DIGITS = 18;

  private final StatusReporter reporter;
  private final CounterBudget budget;
  private final Map<Name, Tally> byName = new HashMap<>();
  private final Queue<Tally> tallies = new ConcurrentLinkedQueue<>();
  private final Name probe = new Name();

  ScriptCounters(StatusReporter reporter, CounterBudget budget) {
    this.reporter = reporter;
    this.budget = budget;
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
    Tally known = at < to ? byName.get(probe.set(line, from, at)) : null;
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
    byte[] prefix = (columns[0] + "," + columns[1] + ",").getBytes(UTF_8);
    Name name = new Name().set(prefix, 0, prefix.length);
    Tally tally = byName.get(name);
    if (tally == null) {
      tally = new Tally(counter(columns[0], columns[1]));
      byName.put(name, tally);
      tallies.add(tally);
    }
    tally.add(amount);
    return true;
  }

  private Counter counter(String group, String name) throws TaskFailure {
    budget.claim(group, name);
    try {
      return reporter.getCounter(group, name);
    } catch (LimitExceededException e) {
      throw new TaskFailure(CounterBudget.tooManyCounters(group, name), e);
    }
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

  /** The bytes of {@code group,name,} where they lie. */
  private static final class Name {
    private byte[] bytes = {};
    private int from;
    private int to;

    Name set(byte[] line, int start, int end) {
      bytes = line;
      from = start;
      to = end;
      return this;
    }

    @Override
    public int hashCode() {
      return Long.hashCode(Bytes.hash(bytes, from, to));
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Name name
          && Arrays.equals(bytes, from, to, name.bytes, name.from, name.to);
    }
  }
}
