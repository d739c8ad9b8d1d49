package io.mrawk.analysis;

import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs work that recurses over a syntax tree, whatever stack the caller's own thread has. */
public final class DeepStack<T> implements Runnable {
  /** Address space only: pages are committed as the stack reaches them. */
  public static final long BYTES = 512L << 20;

  private final Supplier<T> work;
  private @Nullable T result;
  private @Nullable Throwable failure;

  private DeepStack(Supplier<T> work) {
    this.work = work;
  }

  /** Waits for the work, which must not return null, and throws whatever it throws. */
  public static <T> T call(Supplier<T> work) {
    DeepStack<T> call = new DeepStack<>(work);
    Thread thread = new Thread(null, call, "mrawk-deep-stack", BYTES);
    thread.start();
    Threads.awaitEnd(thread);
    Threads.rethrow(call.failure);
    return Objects.requireNonNull(call.result);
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
