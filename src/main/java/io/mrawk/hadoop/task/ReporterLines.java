package io.mrawk.hadoop.task;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrawk.hadoop.task.context.TaskContext;
import io.mrawk.host.RecordSink;
import io.mrawk.text.Bytes;
import io.mrawk.text.FieldEscapes;
import java.io.IOException;
import java.io.PrintStream;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;

/** A script's standard error: counters, status messages, and lines for the task's log. */
final class ReporterLines implements RecordSink {
  private static final int LINES_KEPT = 10;

  private final TaskContext task;
  private final ScriptCounters counters;
  private final PrintStream log;
  private final byte[] reporterPrefix;
  private final byte[] counterPrefix;
  private final byte[] statusPrefix;
  private final Deque<byte[]> lastLogged = new ArrayDeque<>();
  private boolean hasWarned;

  ReporterLines(TaskContext task, ScriptCounters counters, PrintStream log) {
    String prefix = task.conf().get("stream.stderr.reporter.prefix", "reporter:");
    this.task = task;
    this.counters = counters;
    this.log = log;
    this.reporterPrefix = prefix.getBytes(UTF_8);
    this.counterPrefix = (prefix + "counter:").getBytes(UTF_8);
    this.statusPrefix = (prefix + "status:").getBytes(UTF_8);
  }

  @Override
  public void record(byte[] line, int from, int to) throws IOException {
    if (startsWith(line, from, to, counterPrefix)) {
      if (!counters.add(line, from + counterPrefix.length, to)) {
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
}
