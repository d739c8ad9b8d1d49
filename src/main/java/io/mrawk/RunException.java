package io.mrawk;

import io.mrawk.eval.Interpreter;
import io.mrawk.runtime.Fault;
import io.mrawk.syntax.Excerpt;
import io.mrawk.syntax.Span;
import io.mrawk.text.Str;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A run that ended in an error. What it had printed by then has been written. */
public final class RunException extends AwkException {
  private static final long serialVersionUID = 1;
  private static final int RECORD_BYTES_SHOWN = 200;

  private final String inputName;
  private final long recordNumber;
  private final long inputOffset;
  private final byte[] record;
  private final boolean outputClosed;
  private final boolean lastFlush;
  private final @Nullable String stopReason;

  RunException(Fault fault, Interpreter.@Nullable Position position, @Nullable String stopReason) {
    super(
        describe(fault) + (position == null ? "" : describe(position)),
        List.of(Diagnostic.of(fault)),
        fault.getCause());
    this.stopReason = stopReason;
    outputClosed = fault.isOutputClosed();
    lastFlush = fault.isLastFlush();
    inputName = position == null ? "" : position.name();
    recordNumber = position == null ? 0 : position.recordNumber();
    inputOffset = position == null ? -1 : position.offset();
    record = position == null ? new byte[0] : position.record().toByteArray();
  }

  private static String describe(Fault fault) {
    Span span = fault.span();
    if (span == null || !Interpreter.isInScript(span)) {
      return "mrawk: error: " + fault.getMessage();
    }
    return span.source().name()
        + ":"
        + span.line()
        + ":"
        + span.column()
        + ": error: "
        + fault.getMessage()
        + "\n"
        + Excerpt.of(span).stripTrailing();
  }

  private static String describe(Interpreter.Position position) {
    String input = position.name().equals("-") ? "standard input" : position.name();
    String where = "record " + position.recordInFile() + " of " + input;
    return position.offset() < 0
        ? "\n  after " + where
        : "\n  at " + where + ": " + printable(position.record());
  }

  /** Shortened, and with no control character that could act on a terminal or forge a log line. */
  private static String printable(Str record) {
    StringBuilder shown = new StringBuilder();
    String text = record.slice(0, Math.min(record.length(), RECORD_BYTES_SHOWN)).toString();
    for (int i = 0; i < text.length(); i++) {
      char letter = text.charAt(i);
      shown.append(
          Character.isISOControl(letter) && letter != '\t'
              ? String.format("\\%03o", (int) letter)
              : letter);
    }
    return shown + (record.length() > RECORD_BYTES_SHOWN ? "..." : "");
  }

  /** Whether standard output is a pipe whose reader has gone, which awk takes quietly. */
  public boolean isOutputClosed() {
    return outputClosed;
  }

  /** Whether the script had ended, and only its last output could not be written. */
  public boolean isAtLastFlush() {
    return lastFlush;
  }

  /** Whether {@link AwkRun#cancel} or an interrupt ended the run. */
  public boolean isCancelled() {
    return stopReason != null && !isTimedOut();
  }

  /** Whether the run reached its deadline. */
  public boolean isTimedOut() {
    return Execution.TIMED_OUT.equals(stopReason);
  }

  /** FILENAME when the run failed: "-" for the run's own input, and empty if none was read. */
  public String inputName() {
    return inputName;
  }

  /** NR when the run failed. */
  public long recordNumber() {
    return recordNumber;
  }

  /** Where the record starts within its input, in bytes; -1 if no input was being read. */
  public long inputOffset() {
    return inputOffset;
  }

  /** {@code $0} when the run failed. */
  public byte[] record() {
    return record.clone();
  }
}
