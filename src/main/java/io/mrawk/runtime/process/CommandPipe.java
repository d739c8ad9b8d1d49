package io.mrawk.runtime.process;

import java.io.Closeable;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * A pipe for a command's output that ends when its last writer does. Java closes its own pipes as
 * soon as the command ends, though what it left in the background may have more to write.
 */
final class CommandPipe implements Closeable {
  /** Any pipe has room for this much. */
  private static final int MOST_MARK_BYTES = 512;

  /** Descriptors are reused, so the next pipe mostly has the number of the last. */
  private static String lastNumber = "";

  private final Pipe pipe;
  private final @Nullable File name;
  private boolean taken;

  CommandPipe() throws IOException {
    Descriptors.recordInherited();
    pipe = Pipe.open();
    try {
      name = nameOf(pipe);
    } catch (IOException e) {
      close();
      throw e;
    }
  }

  /** Where the command should write. Without /proc that can only be a pipe of Java's. */
  ProcessBuilder.Redirect redirect() {
    return name == null ? ProcessBuilder.Redirect.PIPE : ProcessBuilder.Redirect.to(name);
  }

  /** What the command writes, given the stream that its process has. The caller closes it. */
  InputStream take(InputStream processStream) {
    taken = name != null;
    return taken ? Channels.newInputStream(pipe.source()) : processStream;
  }

  /** Leaves the command as the only writer. */
  @Override
  public void close() throws IOException {
    pipe.sink().close();
    if (!taken) {
      pipe.source().close();
    }
  }

  /** A command can only be redirected to a name, and Java does not tell a pipe's descriptor. */
  private static synchronized @Nullable File nameOf(Pipe pipe) throws IOException {
    if (leadsTo(lastNumber, pipe)) {
      return Descriptors.file(lastNumber);
    }
    String[] numbers = Descriptors.numbers();
    for (int i = numbers.length - 1; i >= 0; i--) {
      if (leadsTo(numbers[i], pipe)) {
        lastNumber = numbers[i];
        return Descriptors.file(lastNumber);
      }
    }
    return null;
  }

  /** Knows the pipe by its filling and emptying, which takes nothing out of any other. */
  private static boolean leadsTo(String number, Pipe pipe) throws IOException {
    if (!Descriptors.isNewPipe(number)) {
      return false;
    }
    ByteBuffer mark = ByteBuffer.allocate(1 + ThreadLocalRandom.current().nextInt(MOST_MARK_BYTES));
    pipe.sink().write(mark);
    boolean filled = waitingBytes(number) == mark.capacity();
    mark.clear();
    pipe.source().read(mark);
    return filled && waitingBytes(number) == 0;
  }

  /** Gives -1 if another thread has closed the descriptor meanwhile. */
  private static int waitingBytes(String number) {
    try (InputStream in = new FileInputStream(Descriptors.file(number))) {
      return in.available();
    } catch (IOException e) {
      return -1;
    }
  }
}
