package io.mrawk.hadoop.task;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrawk.hadoop.task.context.TaskContext;
import io.mrawk.hadoop.task.context.TaskFailure;
import io.mrawk.host.RecordSink;
import io.mrawk.text.Bytes;
import io.mrawk.text.FieldEscapes;
import io.mrawk.text.Str;
import java.io.IOException;
import java.io.PrintStream;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.hadoop.mapreduce.Counter;

/**
 * A script's standard error: counters, status messages, and lines for the task's log. A counter
 * that has been seen costs one lookup of its name's bytes. Hadoop's synchronized counters are
 * brought up to date only by {@link #report}.
 */
final class ReporterLines implements RecordSink {

  private static final int MAX_PLAIN_DIGITS = 18;

  private static final int LINES_KEPT = 10;

  private final TaskContext task;

  private final PrintStream log;
  private final byte[] reporterPrefix;
  private final byte[] counterPrefix;
  private final byte[] statusPrefix;
  private final Deque<byte[]> lastLogged = new ArrayDeque<>();
  private final Map<Str, Tally> byName = new HashMap<>();
  private final Queue<Tally> tallies = new ConcurrentLinkedQueue<>();
  private boolean hasWarned;

  ReporterLines(TaskContext task, PrintStream log) {
    String prefix = task.conf().get("stream.stderr.reporter.prefix", "reporter:");
    this.task = task;

    this.log = log;
    this.reporterPrefix = prefix.getBytes(UTF_8);
    this.counterPrefix = (prefix + "counter:").getBytes(UTF_8);
    this.statusPrefix = (prefix + "status:").getBytes(UTF_8);
  }

  @Override
  public void record(byte[] line, int from, int to) throws IOException {
    if (startsWith(line, from, to, counterPrefix)) {
      if (!count(line, from + counterPrefix.length, to)) {
        ignore(line, from, to, "a counter is group,name,amount, and the amount a whole number");
      }
    } else if (startsWith(line, from, to, statusPrefix)) {
      int start = from + statusPrefix.length;
      task.status().accept(new String(line, start, to - start, UTF_8).trim());
    } else if (startsWith(line, from, to, reporterPrefix)) {
      ignore(line, from, to, "it is neither a counter nor a status");
    } else {
      log(line, from, to);
    }
  }

  /** The end of the log, which on a cluster the client would otherwise never see. */
  String lastLines() {
    StringBuilder text = new StringBuilder();
    for (byte[] line : lastLogged) {
      text.append("\n  stderr: ").append(FieldEscapes.show(line, 0, line.length - 1));
    }
    return text.toString();
  }

  private void log(byte[] line, int from, int to) {
    // One write keeps the line whole when several tasks share the log.
    byte[] whole = Arrays.copyOfRange(line, from, to + 1);
    whole[to - from] = '\n';
    log.write(whole, 0, whole.length);
    if (lastLogged.size() == LINES_KEPT) {
      lastLogged.removeFirst();
    }
    lastLogged.addLast(whole);
  }

  private void ignore(byte[] line, int from, int to, String reason) {
    // Such a line is usually printed for every record.
    if (!hasWarned) {
      log.println("mrawk: warning: ignored '" + FieldEscapes.show(line, from, to) + "': " + reason);
    }
    hasWarned = true;
  }

  private static boolean startsWith(byte[] line, int from, int to, byte[] prefix) {
    return to - from >= prefix.length && Bytes.same(line, from, prefix, 0, prefix.length);
  }

  /** Takes {@code group,name,amount}; false if the bytes are not that. */
  private boolean count(byte[] line, int from, int to) throws TaskFailure {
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
      tally.counter.increment(total - tally.reported.getAndSet(total));
    }
  }

  @SuppressWarnings("StringSplitter") // Streaming too ignores trailing commas.
  private boolean parse(String line) throws TaskFailure {
    String[] columns = line.trim().split(",");
    long amount;
    try {
      amount = Long.parseLong(columns.length == 3 ? columns[2] : "");
    } catch (NumberFormatException e) {
      return false;
    }
    Str name = new Str((columns[0] + "," + columns[1] + ",").getBytes(UTF_8));
    Tally tally = byName.get(name);
    if (tally == null) {
      tally =
          new Tally(task.claimCounter(columns[0], columns[1]), new AtomicLong(), new AtomicLong());
      byName.put(name, tally);
      tallies.add(tally);
    }
    tally.add(amount);
    return true;
  }

  /** Writes to standard error never overlap, so adding to the total need not be atomic. */
  private record Tally(Counter counter, AtomicLong total, AtomicLong reported) {
    void add(long amount) {
      total.setOpaque(total.getPlain() + amount);
    }
  }
}
