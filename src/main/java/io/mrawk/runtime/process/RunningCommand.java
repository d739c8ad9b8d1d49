package io.mrawk.runtime.process;

import io.mrawk.jvm.Processes;
import io.mrawk.runtime.Fault;
import io.mrawk.runtime.SystemErrors;
import io.mrawk.text.BlockOutput;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** A command that has been started, and the threads that pass its output on. */
public final class RunningCommand {
  /** Output that goes on this long after a command has ended may be from its background. */
  private static final long DRAIN_MILLIS = 100;

  public final OutputStream input;
  public final InputStream output;
  private final Process process;
  private final String command;
  private final @Nullable DescendantProcesses descendants;
  private final Set<RunningCommand> unfinished;
  private final List<Thread> relays = new CopyOnWriteArrayList<>();
  private volatile @Nullable Exception relayFailure;

  /** It leaves {@code unfinished} once the process and its relays have ended. */
  RunningCommand(
      Process process,
      InputStream output,
      String command,
      @Nullable DescendantProcesses descendants,
      Set<RunningCommand> unfinished) {
    this.process = process;
    this.input = new CommandInput(process.getOutputStream());
    this.output = output;
    this.command = command;
    this.descendants = descendants;
    this.unfinished = unfinished;
  }

  /** Passes on output that the script does not take to one of the run's own streams. */
  void relay(InputStream from, OutputStream to) {
    Thread thread =
        new Thread(
            () -> {
              try (from) {
                from.transferTo(to);
              } catch (IOException | RuntimeException e) {
                relayFailure = e;
              }
            },
            "mrawk-relay");
    thread.setDaemon(true);
    thread.start();
    relays.add(thread);
  }

  /** Waits for the command and its output, but not its background, and returns its exit status. */
  public int await() {
    try {
      int status = process.waitFor();
      for (Thread relay : relays) {
        relay.join(DRAIN_MILLIS);
      }
      if (isOver() || descendants == null || descendants.living().isEmpty()) {
        awaitOutput();
      }
      return status;
    } catch (InterruptedException e) {
      throw interrupted(e);
    }
  }

  /** Waits until all that was written to the command's output has been passed on. */
  void awaitOutput() {
    try {
      for (Thread relay : relays) {
        relay.join();
      }
    } catch (InterruptedException e) {
      throw interrupted(e);
    }
    if (isOver()) {
      unfinished.remove(this);
    }
    Exception failure = relayFailure;
    if (failure != null) {
      throw Fault.cannot("pass on the output of \"" + command + "\"", failure);
    }
  }

  private Fault interrupted(InterruptedException cause) {
    Thread.currentThread().interrupt();
    return new Fault("interrupted while waiting for \"" + command + "\"", cause);
  }

  boolean isOver() {
    boolean over = !process.isAlive();
    for (Thread relay : relays) {
      over &= !relay.isAlive();
    }
    return over;
  }

  /** Any thread may call this. */
  void kill() {
    if (process.isAlive()) {
      Processes.killWithDescendants(process);
    }
  }

  /** Frees a relay that waits on the host's stream. */
  void interruptRelays() {
    relays.forEach(Thread::interrupt);
  }

  /** Java says "Stream closed" of a command that has ended, where the system says this. */
  private static final class CommandInput extends BlockOutput {
    private final OutputStream pipe;

    CommandInput(OutputStream pipe) {
      this.pipe = pipe;
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      try {
        pipe.write(bytes, offset, length);
        pipe.flush();
      } catch (IOException e) {
        throw new IOException(SystemErrors.BROKEN_PIPE, e);
      }
    }

    @Override
    public void close() throws IOException {
      try {
        pipe.close();
      } catch (IOException e) {
        throw new IOException(SystemErrors.BROKEN_PIPE, e);
      }
    }
  }
}
