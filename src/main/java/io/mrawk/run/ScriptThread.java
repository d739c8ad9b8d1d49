package io.mrawk.run;

import io.mrawk.analysis.Threads;
import io.mrawk.eval.HostFunction;
import io.mrawk.host.Host;
import io.mrawk.host.Locator;
import io.mrawk.host.RowSink;
import io.mrawk.runtime.Control;
import io.mrawk.text.BlockInput;
import io.mrawk.text.BlockOutput;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A thread for a session whose script cannot run on the caller's stack, because it may recurse or
 * wait in {@code getline}. The two take turns, and the host's own code still runs on the caller.
 */
final class ScriptThread {
  /** Code of the host's. */
  interface Callback<T> {
    T call() throws IOException;
  }

  /** Ends a turn. It is known by its identity, and never run. */
  private static final Runnable DONE = Thread::yield;

  private final BlockingQueue<Runnable> forScript = new LinkedBlockingQueue<>();
  private final BlockingQueue<Runnable> forCaller = new LinkedBlockingQueue<>();
  private final Control control;
  private volatile @Nullable Thread thread;
  private volatile boolean inCallback;

  ScriptThread(Control control) {
    this.control = control;
  }

  boolean isCurrent() {
    return Thread.currentThread() == thread;
  }

  /** Whether the caller is running code of its own, and not waiting for the script. */
  boolean isInCallback() {
    return inCallback;
  }

  /**
   * Has {@code attempt} run the step on the script's thread, and serves callbacks until it is done.
   */
  void perform(Runnable step, Consumer<Runnable> attempt) {
    if (thread == null) {
      thread = Execution.startThread(() -> serve(attempt));
    }
    forScript.add(step);
    for (Runnable next = take(forCaller); next != DONE; next = take(forCaller)) {
      inCallback = true;
      next.run();
      inCallback = false;
    }
  }

  private void serve(Consumer<Runnable> attempt) {
    for (Runnable step = take(forScript); step != DONE; step = awaitStep()) {
      attempt.accept(step);
    }
  }

  /** On the script's thread: lets the host's call return, and waits for the next. */
  Runnable awaitStep() {
    forCaller.add(DONE);
    return take(forScript);
  }

  void end() {
    forScript.add(DONE);
    Threads.awaitEnd(Objects.requireNonNull(thread));
  }

  void interrupt() {
    Thread running = thread;
    if (running != null) {
      running.interrupt();
    }
  }

  /** An interrupt stops the run, but the turn must still come before either thread goes on. */
  private Runnable take(BlockingQueue<Runnable> queue) {
    boolean interrupted = false;
    try {
      while (true) {
        try {
          return queue.take();
        } catch (InterruptedException e) {
          interrupted = true;
          control.stop(Control.CANCELLED);
        }
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** Runs the callback on the caller's thread, unless a command's relay is what asks. */
  <T> T onCaller(Callback<T> callback) throws IOException {
    if (!isCurrent()) {
      return callback.call();
    }
    List<T> result = new ArrayList<>(1);
    @Nullable Throwable[] failure = new Throwable[1];
    forCaller.add(
        () -> {
          try {
            result.add(callback.call());
          } catch (Throwable e) {
            failure[0] = e;
          }
          control.heedInterrupt();
          forScript.add(DONE);
        });
    take(forScript);
    if (failure[0] instanceof IOException cause) {
      throw cause;
    }
    Threads.rethrow(failure[0]);
    return result.get(0);
  }

  HostFunction calledOnCaller(HostFunction function) {
    return arguments -> {
      try {
        return onCaller(() -> function.call(arguments));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    };
  }

  /** Has the host's streams and locator called on the caller's thread. */
  void callOnCaller(Host host) {
    Locator files = host.files;
    RowSink rows = host.rows;
    InputStream input = host.input;
    host.input =
        new BlockInput() {
          @Override
          protected int readSome(byte[] bytes, int offset, int length) throws IOException {
            return onCaller(() -> input.read(bytes, offset, length));
          }
        };
    host.output = output(host.output);
    host.errors = output(host.errors);
    host.files = files == null ? null : name -> onCaller(() -> files.locate(name));
    host.rows =
        rows == null
            ? null
            : printed ->
                onCaller(
                    () -> {
                      rows.rows(printed);
                      return printed;
                    });
  }

  private OutputStream output(OutputStream stream) {
    return new BlockOutput() {
      @Override
      public void write(byte[] bytes, int offset, int length) throws IOException {
        onCaller(
            () -> {
              stream.write(bytes, offset, length);
              stream.flush();
              return length;
            });
      }
    };
  }
}
