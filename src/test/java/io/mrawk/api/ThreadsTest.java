package io.mrawk.api;

import static io.mrawk.api.Scripts.failure;
import static io.mrawk.api.Scripts.run;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;

import io.mrawk.RunException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ThreadsTest {
  @TempDir static Path directory;
  private static Path rows;

  /** Large enough to be shared out with chunks of the usual size. */
  @BeforeAll
  static void write() throws IOException {
    rows =
        Files.write(
            directory.resolve("rows"),
            IntStream.range(0, 100_000)
                .mapToObj(i -> "k" + i % 5000 + " 0." + i + " " + "x".repeat(80))
                .toList());
  }

  /** Keeps the output, and notes whether threads were at work when it came. */
  private static final class Watcher extends ByteArrayOutputStream {
    boolean sawThreads;

    @Override
    public synchronized void write(byte[] bytes, int offset, int length) {
      sawThreads = sawThreads || hasChunkThreads();
      super.write(bytes, offset, length);
    }
  }

  private static boolean hasChunkThreads() {
    return Thread.getAllStackTraces().keySet().stream()
        .anyMatch(thread -> thread.getName().equals("mrawk-chunks"));
  }

  @Test
  void threadsAreUsedOnlyWhenAskedForAndGiveTheSameBytes() {
    String script =
        "NR % 999 == 0 { print NR, $1 } { s[$1] += $2; t += $2 } END { for (k in s) printf \"%s %.17g %.17g\\n\", k, s[k], t }";
    Watcher one = new Watcher();
    Watcher many = new Watcher();
    run(script).input(rows).output(one).lineBuffered().execute();
    run(script).input(rows).output(many).threads(3).execute();
    assertThat(many.toByteArray()).isEqualTo(one.toByteArray());
    assertThat(List.of(one.sawThreads, many.sawThreads, hasChunkThreads()))
        .containsExactly(false, true, false);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
      NR == 9000 { v = u + 1 } typeof(u) == "untyped" { n++ }                        => 8999
      function f(x) { return isarray(x) } NR == 9000 { v = 1 in u } !f(u) { n++ }    => 8999
      BEGIN { NR = -9000 } NR > 1 { n++ }                                            => 90999
      """)
  void whatOnlyAnOddScriptCanNoticeIsAsWithOneThread(String rules, String count) {
    Watcher output = new Watcher();
    run(rules + " END { print n }").input(rows).output(output).threads(3).execute();
    assertThat(output.toString(UTF_8)).isEqualTo(count + "\n");
  }

  /** Each thread fills its buffer many times over, and one record does not fit in it. */
  @Test
  void textOutlastsTheBufferThatItWasReadInto(@TempDir Path folder) throws IOException {
    Path words =
        Files.write(
            folder.resolve("words"),
            IntStream.range(0, 100_000)
                .mapToObj(i -> "w" + i % 97 + " " + "é".repeat(i == 50_000 ? 2 << 20 : i % 150) + i)
                .toList());
    String script =
        """
        NR % 33333 == 5 { first = $1; split($0, parts) }
        { printf $1 " %s %d %d\\n", substr($2, 20, 2), length($2), "w5" ~ $1 }
        END { print first, parts[1], parts[2], $0 }
        """;
    Watcher many = new Watcher();
    run(script).input(words).output(many).threads(2).execute();
    assertThat(many.sawThreads).isTrue();
    assertThat(many.toString(UTF_8)).isEqualTo(Scripts.output(run(script).input(words)));
  }

  /** A chunk of the usual length would print more than it may hold. */
  @Test
  void aScriptThatPrintsFarMoreThanItReadsStaysOnThreads() {
    long[] bytes = new long[2];
    OutputStream output =
        new OutputStream() {
          @Override
          public void write(int value) {
            write(new byte[1], 0, 1);
          }

          @Override
          public void write(byte[] ignored, int offset, int length) {
            bytes[hasChunkThreads() ? 1 : 0] += length;
          }
        };
    run("{ printf \"%9000s\", $1 }").input(rows).output(output).threads(2).execute();
    assertThat(bytes).containsExactly(0, 9000L * 100_000);
  }

  @Test
  void anErrorComesAfterAllThatPrecedesIt() {
    Watcher output = new Watcher();
    RunException failure =
        failure(run("{ print 1 / ($2 != \"0.77777\") }").input(rows).output(output).threads(3));
    assertThat(failure.recordNumber()).isEqualTo(77_778);
    assertThat(output.toString(UTF_8)).isEqualTo("1\n".repeat(77_777));
  }

  /** As when a log is rotated. Each cut leaves whole rows, and the run has yet to reach it. */
  @ParameterizedTest
  @ValueSource(ints = {3_000, 5_001, 20_480, 90_000})
  void aFileThatIsCutShortMeanwhileGivesNoMadeUpRecords(int rowsLeft) throws IOException {
    String row = "x".repeat(99) + "\n";
    Path log = Files.writeString(directory.resolve("log"), row.repeat(100_000));
    try (FileChannel file = FileChannel.open(log, StandardOpenOption.WRITE)) {
      ByteArrayOutputStream output =
          new ByteArrayOutputStream() {
            @Override
            public synchronized void write(byte[] bytes, int offset, int length) {
              assertThatNoException().isThrownBy(() -> file.truncate(100L * rowsLeft));
              super.write(bytes, offset, length);
            }
          };
      run("NR > 1").input(log).output(output).threads(3).execute();
      assertThat(output.toString(UTF_8)).isEqualTo(row.repeat(rowsLeft - 1));
    }
    assertThat(hasChunkThreads()).isFalse();
  }

  @Test
  void aDeadlineEndsEveryThread() {
    assertThat(
            failure(
                    run("NR > 500 { while (1) continue }")
                        .input(rows)
                        .threads(2)
                        .timeout(Duration.ofMillis(300)))
                .isTimedOut())
        .isTrue();
    assertThat(hasChunkThreads()).isFalse();
  }

  @Test
  void aSmallMemoryLimitMakesChunksShorter() {
    Watcher output = new Watcher();
    run("NR == 99999 { print $1 }")
        .input(rows)
        .output(output)
        .threads(2)
        .maxMemory(1 << 20)
        .execute();
    assertThat(output.toString(UTF_8)).isEqualTo("k4998\n");
    assertThat(output.sawThreads).isTrue();
  }

  @Test
  void theMemoryLimitHoldsOnEveryThread() {
    String script = "NR == 5000 { s = \"x\"; while (1) s = s s }";
    assertThat(failure(run(script).input(rows).threads(2).maxMemory(16 << 20)))
        .hasMessageContaining("maxMemory of 16 MB")
        .hasMessageContaining("record 5000");
  }
}
