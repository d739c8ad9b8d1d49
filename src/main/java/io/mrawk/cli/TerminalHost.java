package io.mrawk.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.mrawk.host.Host;
import io.mrawk.row.RowSource;
import io.mrawk.run.Run;
import io.mrawk.text.BlockOutput;
import io.mrawk.text.Str;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The host of a command whose standard error is a terminal. It shows a line of progress there, and
 * erases that before anything else may reach the terminal.
 */
final class TerminalHost extends Host implements Runnable, Closeable {
  private static final long QUIET_NANOS = 2_000_000_000;
  private static final long PERIOD_NANOS = 200_000_000;

  private @Nullable Run run;
  private @Nullable InputProgress progress;
  private @Nullable Thread drawing;
  private int shownLength;

  /** Whether the script has left the cursor after some text, which the line would overwrite. */
  private boolean isWithinLine;

  private volatile boolean isClosed;

  /** Call this before the run starts, and close the result when it ends. */
  Closeable showProgress(Run shown, InputProgress input) {
    run = shown;
    progress = input;
    errors = new Erasing(errors, true);
    if (lineBuffered || !isFile("/dev/stdout")) {
      output = new Erasing(output, lineBuffered);
    }
    return this;
  }

  private static boolean isFile(String name) {
    try {
      return new File(name).isFile() || Files.isSameFile(Path.of(name), Path.of("/dev/null"));
    } catch (IOException e) {
      return false;
    }
  }

  @Override
  public void beginInput(Str name, RowSource file) {
    if (progress != null && !isClosed) {
      progress.begin(name, file);
      if (drawing == null) {
        drawing = new Thread(this, "mrawk-progress");
        drawing.setDaemon(true);
        drawing.start();
      }
    }
  }

  /** A command may write to the terminal at any time, and may leave the cursor anywhere. */
  @Override
  public void beforeCommand() {
    close();
  }

  @Override
  public @Nullable OutputStream namedOutput(String name, boolean append) {
    if ((name.startsWith("/dev/") || name.startsWith("/proc/")) && !isFile(name)) {
      close();
    }
    return null;
  }

  @Override
  public void run() {
    long start = System.nanoTime();
    LockSupport.parkNanos(QUIET_NANOS);
    try {
      Runtime.getRuntime().addShutdownHook(new Thread(this::close));
      while (!isClosed && !Objects.requireNonNull(run).hasReachedEnd()) {
        String line = Objects.requireNonNull(progress).line((System.nanoTime() - start) / 1e9);
        show(isInForeground() ? line : "");
        LockSupport.parkNanos(PERIOD_NANOS);
      }
    } catch (IllegalStateException | OutOfMemoryError e) {
      // The process is ending already, or the script is about to fail for lack of memory.
    } finally {
      close();
    }
  }

  /** A job in the background must not draw over the shell's prompt. Only Linux can tell. */
  private static boolean isInForeground() {
    try {
      String status = new String(Files.readAllBytes(Path.of("/proc/self/stat")), ISO_8859_1);
      // After the name come the state, parent, group, session, terminal and the terminal's group.
      String[] fields = status.substring(status.lastIndexOf(')') + 2).split(" ", -1);
      return fields[2].equals(fields[5]) || fields[5].equals("-1");
    } catch (IOException e) {
      return true;
    }
  }

  /** Spaces do the erasing, since they work on a terminal of any kind. */
  private synchronized void show(String wanted) {
    String line = isClosed || isWithinLine ? "" : wanted;
    if (shownLength > 0 || !line.isEmpty()) {
      String blanks = " ".repeat(Math.max(0, shownLength - line.length()));
      // The cursor waits at the start, so that the echo of Ctrl-C is erased with the line.
      System.err.print("\r" + line + blanks + "\r");
      System.err.flush();
      shownLength = line.length();
    }
  }

  /** Erases the line for good. */
  @Override
  public void close() {
    isClosed = true;
    show("");
  }

  /** Standard error, or a standard output that is the terminal or may lead to it. */
  private final class Erasing extends BlockOutput {
    private final OutputStream stream;
    private final boolean isTerminal;

    Erasing(OutputStream stream, boolean isTerminal) {
      this.stream = stream;
      this.isTerminal = isTerminal;
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      if (!isTerminal && length > 0) {
        // The next command of a pipeline may print what it gets at any time.
        TerminalHost.this.close();
        stream.write(bytes, offset, length);
      } else if (length > 0) {
        synchronized (TerminalHost.this) {
          show("");
          stream.write(bytes, offset, length);
          isWithinLine = bytes[offset + length - 1] != '\n';
        }
      }
    }
  }
}
