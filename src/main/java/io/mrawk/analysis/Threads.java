package io.mrawk.analysis;

import org.jspecify.annotations.Nullable;

/** Waits for threads that must not outlive whoever started them. */
public final class Threads {
  private Threads() {}

  /** Returns only when the thread has ended. An interrupt meanwhile is kept for the caller. */
  public static void awaitEnd(Thread thread) {
    boolean interrupted = false;
    while (thread.isAlive()) {
      try {
        thread.join();
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  /** Throws an unchecked failure that was kept for later, if there is one. */
  public static void rethrow(@Nullable Throwable failure) {
    if (failure instanceof Error error) {
      throw error;
    }
    if (failure instanceof RuntimeException exception) {
      throw exception;
    }
  }
}
