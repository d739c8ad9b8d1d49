package io.mrawk.jvm;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MappedReadsTest {
  private static final int LENGTH = 3 << 20;

  @TempDir private Path directory;

  private static byte[] noise() {
    byte[] bytes = new byte[LENGTH];
    new Random(1).nextBytes(bytes);
    return bytes;
  }

  @ParameterizedTest
  @CsvSource({"0, 300000", "4097, 1048581", "3000001, 400000", "3145700, 400000", "5, 100"})
  void aReadGivesTheFilesBytesAndTouchesNoOthers(int offset, int length) throws IOException {
    byte[] bytes = noise();
    try (FileChannel file = FileChannel.open(Files.write(directory.resolve("file"), bytes))) {
      int count = Math.min(length, LENGTH - offset);
      byte[] into = new byte[length + 50];
      byte[] expected = into.clone();
      System.arraycopy(bytes, offset, expected, 3, count);
      assertThat(MappedReads.read(file, offset, into, 3, length)).isEqualTo(count);
      assertThat(into).isEqualTo(expected);
      assertThat(MappedReads.read(file, LENGTH, into, 0, length)).isEqualTo(-1);
      assertThat(file.position()).isZero();
    }
  }

  /** A read that the cut disturbs must not crash the JVM, fail or give wrong bytes. */
  @Test
  void aFileMayBeCutShortDuringARead() throws Exception {
    byte[] bytes = noise();
    Path path = directory.resolve("file");
    for (int trial = 0; trial < 6; trial++) {
      try (FileChannel file = FileChannel.open(Files.write(path, bytes))) {
        CountDownLatch started = new CountDownLatch(2);
        FutureTask<Boolean> isRight =
            new FutureTask<>(
                () -> {
                  byte[] into = new byte[LENGTH];
                  boolean same = true;
                  for (int count;
                      (count = MappedReads.read(file, 0, into, 0, LENGTH)) > 0;
                      started.countDown()) {
                    same &= Arrays.equals(into, 0, count, bytes, 0, count);
                  }
                  return same;
                });
        new Thread(isRight).start();
        started.await();
        Files.write(path, new byte[0]);
        assertThat(isRight.get()).isTrue();
      }
    }
  }
}
