package io.mrawk.parallel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.mrawk.Awk;
import io.mrawk.AwkRun;
import io.mrawk.RunException;
import io.mrawk.Source;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Pipes and compressed files are shared among threads, with the bytes that one thread gives. */
@EnabledOnOs(OS.LINUX)
@Timeout(60)
class SharedStreamTest {
  private static final String CHUNK_BYTES = "mrawk.chunk.bytes";
  private static final int ROWS = 30_000;

  @TempDir private Path directory;
  private Path fifo;
  private volatile boolean sawThreads;

  @BeforeEach
  void makeFifoAndTinyChunks() throws Exception {
    fifo = directory.resolve("fifo");
    assertThat(new ProcessBuilder("mkfifo", fifo.toString()).start().waitFor()).isZero();
    System.setProperty(CHUNK_BYTES, "2000");
  }

  @AfterEach
  void restoreChunks() {
    System.clearProperty(CHUNK_BYTES);
  }

  static Stream<Arguments> formats() {
    UnaryOperator<AwkRun> lines = run -> run;
    UnaryOperator<AwkRun> csv = AwkRun::csv;
    UnaryOperator<AwkRun> json = AwkRun::jsonLines;
    return Stream.of(
        arguments("{ s += $2 / 7; print NR, $2 } END { print s, $0 }", "a %d\n", lines),
        arguments("BEGIN { RS = \"\" } { print NR, $2 }", "a\n%d\n\n\n", lines),
        arguments("BEGIN { RS = \";+\" } { print $2 }", "a %d;;;", lines),
        arguments("{ print 1 / ($2 - 25000) }", "a %d\n", lines),
        arguments("{ print NR, $2, $3 }", "a,\"b,c\",%d\r\n", csv),
        arguments("{ print NR, $\"n\" }", "{\"n\":%d}\n", json));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("formats")
  void aFifoGivesWhatOneThreadDoes(String script, String row, UnaryOperator<AwkRun> format)
      throws Exception {
    String[] results = new String[2];
    for (int i = 0; i < results.length; i++) {
      Future<Path> writer = inBackground(() -> Files.write(fifo, rows(row)));
      results[i] = outcome(format.apply(run(script)).threads(1 + 2 * i).input(fifo));
      // A run that fails leaves the writer a broken pipe.
      while (!writer.isDone()) {
        Thread.sleep(1);
      }
    }
    assertThat(results[1]).hasSizeGreaterThan(ROWS).isEqualTo(results[0]);
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("formats")
  void aCompressedFileGivesWhatOneThreadDoesEvenIfCutShort(
      String script, String row, UnaryOperator<AwkRun> format) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream gzip = new GZIPOutputStream(packed)) {
      gzip.write(rows(row));
    }
    for (int length : new int[] {packed.size(), packed.size() * 2 / 3}) {
      Path file =
          Files.write(directory.resolve("in.gz"), Arrays.copyOf(packed.toByteArray(), length));
      String alone = outcome(format.apply(run(script)).input(file));
      assertThat(outcome(format.apply(run(script)).threads(3).input(file))).isEqualTo(alone);
    }
    assertThat(sawThreads).isTrue();
  }

  @Test
  void aPipeGetsThreadsInEachBurstAndAnswersBetweenThemAndCanBeCancelled() throws Exception {
    BlockingQueue<String> answers = new LinkedBlockingQueue<>();
    AwkRun run = run("$2 % 1000 == 999 { print $2 }").threads(3).lineBuffered().input(fifo);
    run.outputRecords(
        line -> {
          sawThreads |= hasThread("mrawk-chunks");
          answers.add(line);
        });
    Future<?> running = inBackground(run::execute);
    try (OutputStream pipe = Files.newOutputStream(fifo)) {
      for (int burst = 0; burst < 2; burst++) {
        do {
          pipe.write(rows("a %d\n"));
          for (int i = 999; i < ROWS; i += 1000) {
            assertThat(answers.take()).isEqualTo("" + i);
          }
        } while (!sawThreads);
        // The second line is incomplete, which must not hold back the first one's answer.
        pipe.write("a 1999\na 29".getBytes(UTF_8));
        assertThat(answers.take()).isEqualTo("1999");
        pipe.write("99\n".getBytes(UTF_8));
        assertThat(answers.take()).isEqualTo("2999");
        sawThreads = false;
      }
      run.cancel();
      assertThatThrownBy(running::get).hasMessageContaining("cancelled");
      assertThat(hasThread("mrawk-read-ahead")).isFalse();
    }
  }

  @Test
  void standardInputAnswersAndFailsWhileItsWriterWaits() throws Exception {
    Process awk =
        new ProcessBuilder(
                System.getProperty("java.home") + "/bin/java",
                "-D" + CHUNK_BYTES + "=2000",
                "-cp",
                System.getProperty("java.class.path"),
                "io.mrawk.cli.JarMain",
                "--threads=3",
                "--interactive",
                "$1 == \"b\" { print NR / $2 }")
            .start();
    try (OutputStream pipe = awk.getOutputStream();
        BufferedReader answers = awk.inputReader(UTF_8)) {
      pipe.write(rows("a %d\n"));
      for (int line = 1; line <= 3; line++) {
        pipe.write("b 1\n".getBytes(UTF_8));
        pipe.flush();
        assertThat(answers.readLine()).isEqualTo("" + (ROWS + line));
      }
      pipe.write("b 0\n".getBytes(UTF_8));
      pipe.flush();
      assertThat(awk.waitFor()).isEqualTo(2);
    } finally {
      awk.destroy();
    }
  }

  @Test
  void aHostsStreamIsReadByOneThread() {
    Set<Thread> readers = new HashSet<>();
    ByteArrayInputStream input =
        new ByteArrayInputStream(rows("a %d\n")) {
          @Override
          public synchronized int read(byte[] into, int offset, int length) {
            readers.add(Thread.currentThread());
            return super.read(into, offset, length);
          }
        };
    assertThat(outcome(run("{ print $2 }").threads(3).input(input))).hasLineCount(ROWS);
    assertThat(readers).hasSize(1);
  }

  private static AwkRun run(String script) {
    return Awk.compile(Source.of("test.awk", script)).newRun().maxMemory(Long.MAX_VALUE);
  }

  private static byte[] rows(String row) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < ROWS; i++) {
      text.append(row.replace("%d", Integer.toString(i)));
    }
    return text.toString().getBytes(UTF_8);
  }

  /** What a run prints, and then its error if it has one. */
  private String outcome(AwkRun run) {
    ByteArrayOutputStream output =
        new ByteArrayOutputStream() {
          @Override
          public synchronized void write(byte[] bytes, int offset, int length) {
            sawThreads = sawThreads || hasThread("mrawk-chunks");
            super.write(bytes, offset, length);
          }
        };
    try {
      run.output(output).execute();
      return output.toString(UTF_8);
    } catch (RunException e) {
      return output.toString(UTF_8) + e.getMessage();
    }
  }

  private static boolean hasThread(String name) {
    return Thread.getAllStackTraces().keySet().stream().anyMatch(t -> t.getName().equals(name));
  }

  private static <T> Future<T> inBackground(Callable<T> work) {
    FutureTask<T> task = new FutureTask<>(work);
    new Thread(task).start();
    return task;
  }
}
