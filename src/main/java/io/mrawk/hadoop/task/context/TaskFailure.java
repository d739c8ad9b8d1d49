package io.mrawk.hadoop.task.context;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Fails a task with a message that is finished text for the job's author, and no stack trace. */
public final class TaskFailure extends IOException {
  private static final long serialVersionUID = 1L;

  public TaskFailure(String message) {
    super(message);
  }

  public TaskFailure(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  @Override
  public synchronized Throwable fillInStackTrace() {
    return this;
  }
}
