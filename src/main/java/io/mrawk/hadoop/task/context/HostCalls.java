package io.mrawk.hadoop.task.context;

import io.mrawk.run.Run;
import io.mrawk.text.BlockInput;
import io.mrawk.text.BlockOutput;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.PrivilegedExceptionAction;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.hadoop.fs.FSError;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;

/**
 * A script's calls on Hadoop's reader and writer. They run as the task's user on any thread, and
 * the first that fails ends the run. A script could otherwise go on from there, since to {@code
 * getline} a failure is only a result of -1, and {@code PROCINFO["NONFATAL"]} passes over a write.
 */
public final class HostCalls {
  /** The first failure; {@code reading} says whether it was the input's. */
  public record FirstFailure(boolean reading, Throwable cause) {}

  /** Work that writes and has no result. */
  public interface Writing {
    void run() throws IOException;
  }

  /** Since JDK 24, a new thread does not inherit it. */
  private final UserGroupInformation user;

  private final Run run;
  private final AtomicBoolean active = new AtomicBoolean();
  private final AtomicInteger inProgress = new AtomicInteger();
  private final AtomicReference<@Nullable FirstFailure> failure = new AtomicReference<>();

  /** Call this on the task's thread. */
  public HostCalls(Run run) throws IOException {
    this.user = UserGroupInformation.getCurrentUser();
    this.run = run;
  }

  public @Nullable FirstFailure failure() {
    return failure.get();
  }

  /** Whether the script is waiting for Hadoop. Any thread may call this. */
  public boolean isWaiting() {
    return inProgress.get() > 0;
  }

  /** Whether the script has read or written since the last call, which any thread may make. */
  public boolean takeActivity() {
    return active.getAndSet(false);
  }

  public <T extends @Nullable Object> T asUser(PrivilegedExceptionAction<T> work)
      throws IOException {
    try {
      return user.doAs(work);
    } catch (InterruptedException e) {
      throw TaskContext.interrupted();
    }
  }

  public InputStream guard(InputStream input) {
    return new BlockInput() {
      @Override
      protected int readSome(byte[] into, int offset, int length) {
        // HDFS gives a packet at a time, and each change of user walks the stack.
        int count = call(true, () -> input.readNBytes(into, offset, length));
        return count == 0 ? -1 : count;
      }

      @Override
      public void close() throws IOException {
        input.close();
      }
    };
  }

  /** Guards a stream that is written in large blocks. */
  public OutputStream guard(OutputStream output) {
    return new BlockOutput() {
      @Override
      public void write(byte[] bytes, int offset, int length) {
        HostCalls.this.write(() -> output.write(bytes, offset, length));
      }
    };
  }

  /** Guards standard error, which opens no file and may be written for every record. */
  public OutputStream guardErrors(OutputStream errors) {
    return new BlockOutput() {
      @Override
      public void write(byte[] bytes, int offset, int length) {
        try {
          active.setOpaque(true);
          errors.write(bytes, offset, length);
        } catch (IOException | RuntimeException e) {
          throw fail(false, e);
        }
      }
    };
  }

  /** Writes for the script, as {@link #call} does. */
  public void write(Writing work) {
    call(
        false,
        () -> {
          work.run();
          return work;
        });
  }

  /** Does work for the script as the task's user. A failure of the work ends the run. */
  public <T extends @Nullable Object> T call(boolean reading, PrivilegedExceptionAction<T> work) {
    if (failure.get() != null) {
      throw new Failed();
    }
    inProgress.incrementAndGet();
    try {
      return asUser(work);
    } catch (IOException | RuntimeException | FSError e) {
      throw fail(reading, e);
    } catch (Error e) {
      // On a thread that passes on a command's output, nothing else would notice it.
      fail(reading, e);
      throw e;
    } finally {
      active.set(true);
      inProgress.decrementAndGet();
    }
  }

  private Failed fail(boolean reading, Throwable cause) {
    failure.compareAndSet(null, new FirstFailure(reading, cause));
    run.cancel();
    return new Failed();
  }

  /** Unchecked, because the evaluator lets a script handle an IOException. */
  public static final class Failed extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Failed() {
      super(null, null, false, false);
    }
  }
}
