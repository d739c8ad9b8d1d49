package io.mrawk.hadoop.driver;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.fs.FileUtil;

/** A private directory that lasts as long as one job, even if the client is interrupted. */
final class Scratch implements AutoCloseable {
  private final Path root = Files.createTempDirectory("mrawk-job-");
  private final Thread onExit = new Thread(this::delete);

  Scratch() throws IOException {
    Runtime.getRuntime().addShutdownHook(onExit);
  }

  Path directory(String name) throws IOException {
    return Files.createDirectories(root.resolve(name));
  }

  @Override
  public void close() {
    delete();
    Runtime.getRuntime().removeShutdownHook(onExit);
  }

  private void delete() {
    FileUtil.fullyDelete(root.toFile());
  }
}
