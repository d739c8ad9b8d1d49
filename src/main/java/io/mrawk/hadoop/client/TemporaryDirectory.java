package io.mrawk.hadoop.client;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.mrawk.jvm.Processes;
import io.mrawk.runtime.SystemErrors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.util.ShutdownHookManager;

/**
 * A private directory that lasts as long as one job. On Ctrl-C, the thread that made it is
 * interrupted and gets time to end the job.
 */
public final class TemporaryDirectory implements AutoCloseable {
  private static final int GRACE_SECONDS = 6;

  /** Above the hook that closes Hadoop's file systems. */
  private static final int HOOK_PRIORITY = 50;

  private final Path root;
  private final List<Runnable> cleanups = new CopyOnWriteArrayList<>();
  private final Thread client = Thread.currentThread();
  private final CountDownLatch closed = new CountDownLatch(1);
  private final Runnable onExit = this::interruptClient;

  public TemporaryDirectory() {
    try {
      root = Files.createTempDirectory(parent(), "mrawk-job-");
    } catch (IOException e) {
      throw new JobRefusal(
          "cannot use the temporary directory %s: %s; TMPDIR chooses another"
              .formatted(parent(), SystemErrors.reason(e)));
    }
    ShutdownHookManager.get().addShutdownHook(onExit, HOOK_PRIORITY, 2 * GRACE_SECONDS, SECONDS);
  }

  /** The JVM's temporary directory. */
  public static Path parent() {
    return Path.of(System.getProperty("java.io.tmpdir")).toAbsolutePath();
  }

  /** Adds work for when the job is over, however it ends. The work may be done twice. */
  public void beforeRemoval(Runnable work) {
    cleanups.add(work);
  }

  public Path directory(String name) throws IOException {
    return Files.createDirectories(root.resolve(name));
  }

  @Override
  public void close() {
    if (!ShutdownHookManager.get().isShutdownInProgress()) {
      ShutdownHookManager.get().removeShutdownHook(onExit);
      remove();
    }
    closed.countDown();
  }

  private void interruptClient() {
    client.interrupt();
    try {
      closed.await(GRACE_SECONDS, SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    Processes.killOwnDescendants();
    remove();
  }

  private void remove() {
    cleanups.forEach(Runnable::run);
    FileUtil.fullyDelete(root.toFile());
  }
}
