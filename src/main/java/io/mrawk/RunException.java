package io.mrawk;

import io.mrawk.run.Failure;

/** A run that ended in an error. What it had printed by then has been written. */
public final class RunException extends AwkException {
  private static final long serialVersionUID = 1;

  RunException(Failure failure) {
    super(failure);
  }

  /** Whether standard output is a pipe whose reader has gone, which awk takes quietly. */
  public boolean isOutputClosed() {
    return failure.isOutputClosed;
  }

  /** Whether the script had ended, and only its last output could not be written. */
  public boolean isAtLastFlush() {
    return failure.isAtLastFlush;
  }

  /** Whether {@link AwkRun#cancel} or an interrupt ended the run. */
  public boolean isCancelled() {
    return failure.isCancelled;
  }

  /** Whether the run reached its deadline. */
  public boolean isTimedOut() {
    return failure.isTimedOut;
  }

  /** FILENAME when the run failed: "-" for the run's own input, and empty if none was read. */
  public String inputName() {
    return failure.inputName;
  }

  /** NR when the run failed. */
  public long recordNumber() {
    return failure.recordNumber;
  }

  /** Where the record starts within its input, in bytes; -1 if no input was being read. */
  public long inputOffset() {
    return failure.inputOffset;
  }

  /** {@code $0} when the run failed. */
  public byte[] record() {
    return failure.record.clone();
  }
}
