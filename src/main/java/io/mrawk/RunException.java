package io.mrawk;

import io.mrawk.run.Failure;

/** A run that ended in an error. What it had printed by then has been written. */
public final class RunException extends AwkException {
  private static final long serialVersionUID = 1;

  private final String inputName;
  private final long recordNumber;
  private final long inputOffset;
  private final byte[] record;
  private final boolean outputClosed;
  private final boolean lastFlush;
  private final boolean cancelled;
  private final boolean timedOut;

  RunException(Failure failure) {
    super(failure);
    inputName = failure.inputName();
    recordNumber = failure.recordNumber();
    inputOffset = failure.inputOffset();
    record = failure.record();
    outputClosed = failure.isOutputClosed();
    lastFlush = failure.isAtLastFlush();
    cancelled = failure.isCancelled();
    timedOut = failure.isTimedOut();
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
    return cancelled;
  }

  /** Whether the run reached its deadline. */
  public boolean isTimedOut() {
    return timedOut;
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
