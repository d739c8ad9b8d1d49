package io.mrawk.analysis;

import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs work that recurses over a syntax tree, whatever stack the caller's own thread has. */
public final class DeepStack {
  /** Address space only: pages are committed as the stack reaches them. */
  public static final long BYTES = 512L << 20;

  private DeepStack() {}

  /** Waits for the work, which must not return null, and throws whatever it throws. */
  public static <T> T call(Supplier<T> work) {
    Worker<T> worker = new Worker<>(work);
    Thread thread = new Thread(null, worker, "mrawk-deep-stack", BYTES);
    thread.start();
    Threads.awaitEnd(thread);
    Threads.rethrow(worker.failure);
    return Objects.requireNonNull(worker.result);
  }

  private static final class Worker<T> implements Runnable {
    private final Supplier<T> work;
    private @Nullable T result;
    private @Nullable Throwable failure;

    Worker(Supplier<T> work) {
      this.work = work;
    }

    @Override
    public void run() {
      try {
        result = work.get();
      } catch (RuntimeException | Error e) {
        failure = e;
      }
    }
  }
}
