package io.mrawk.api;

import static io.mrawk.api.Scripts.failure;
import static io.mrawk.api.Scripts.output;
import static io.mrawk.api.Scripts.run;
import static io.mrawk.api.Scripts.trusted;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.mrawk.AwkRun;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A run that is not freed is left behind, so finding no leftovers shows that it stopped at once.
 */
@EnabledOnOs(OS.LINUX)
@Timeout(120)
class StoppingTest {
  @TempDir Path directory;

  @BeforeEach
  void makeFifo() throws Exception {
    assertThat(new ProcessBuilder("mkfifo", directory + "/fifo").start().waitFor()).isZero();
  }

  static Stream<String> endless() {
    return Stream.of(
        "while (1) n++",
        "twice(60)",
        "s = sprintf(\"%2000000s\", \"\"); while (1) match(s, /( *)( *)( *)$/, m)",
        "system(\"sleep 600\")",
        "\"sleep 600\" | getline",
        "while (1) print 1 | \"sleep 600\"",
        "print 1 | \"sleep 600\"",
        "print 1 |& \"sleep 600\"; \"sleep 600\" |& getline",
        "\"(sleep 600 &); sleep 600\" | getline",
        "while (1) print 1 | \"exec 3<&0; (sleep 600 <&3 &); sleep 600\"",
        "getline < \"fifo\"",
        "print 1 > \"fifo\"",
        "print 1 | \"sleep 600 > fifo\"; getline < \"fifo\"",
        "print 1 | \"sleep 600 < fifo\"; while (1) print 1 > \"fifo\"");
  }

  private AwkRun running(String statements) {
    String twice = "function twice(n) { return n ? twice(n - 1) + twice(n - 1) : 1 }";
    return trusted(twice + "BEGIN { print 0 > \"log\"; " + statements + " }", directory);
  }

  @ParameterizedTest
  @MethodSource("endless")
  void aDeadlineStopsAnything(String statements) throws IOException {
    assertThat(failure(running(statements).timeout(Duration.ofMillis(200))).isTimedOut()).isTrue();
    assertThat(Leftovers.in(directory)).isEmpty();
  }

  @ParameterizedTest
  @MethodSource("endless")
  void cancellingStopsAnythingAndKeepsTheOutput(String statements) throws IOException {
    AwkRun run = running("started(); " + statements);
    run.function(
        "started",
        given ->
            CompletableFuture.runAsync(
                run::cancel, CompletableFuture.delayedExecutor(50, TimeUnit.MILLISECONDS)));
    assertThat(failure(run).isCancelled()).isTrue();
    assertThat(Leftovers.in(directory)).isEmpty();
    assertThat(directory.resolve("log")).hasContent("0");
  }

  @Test
  void aChannelOfTheCallersGetsTheOutputAndStaysOpen() throws IOException {
    Path file = directory.resolve("out");
    try (FileChannel channel =
        FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
      AwkRun run = run("BEGIN { print 1; stop(); while (1) n++ }");
      run.function(
          "stop",
          given -> {
            run.cancel();
            return null;
          });
      assertThat(failure(run.output(Channels.newOutputStream(channel))).isCancelled()).isTrue();
      assertThat(channel.isOpen()).isTrue();
    }
    assertThat(file).hasContent("1");
  }

  @Test
  void cancellingMayComeFirst() {
    AwkRun run = run("BEGIN { }");
    run.cancel();
    assertThat(failure(run).isCancelled()).isTrue();
  }

  @Test
  void anInterruptCancelsAndIsKept() {
    AwkRun run = run("BEGIN { while (1) n++ }");
    Thread.currentThread().interrupt();
    assertThat(failure(run).isCancelled()).isTrue();
    assertThat(Thread.interrupted()).isTrue();
  }

  @Test
  void aFailureLeavesNothingAndLosesNothing() throws IOException {
    failure(running("print 1 | \"cat > piped\"; getline < \"log\"; \"yes\" | getline; x = 1 / n"));
    assertThat(Leftovers.in(directory)).isEmpty();
    assertThat(directory.resolve("piped")).hasContent("1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"sleep 600 &", "sleep 600 >/dev/null 2>&1 &"})
  void backgroundCommandsEndWithTheRun(String command) throws IOException {
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    assertThat(output(running("print system(\"" + command + "\")").errors(errors)))
        .isEqualTo("0\n");
    assertThat(errors.toString(UTF_8)).contains("background commands are killed");
    assertThat(Leftovers.in(directory)).isEmpty();
  }

  @Test
  void aRunThatIsStuckInTheCallersStreamIsLeftBehindAndWritesNoMore() throws Exception {
    Semaphore gate = new Semaphore(0);
    CompletableFuture<Thread> reader = new CompletableFuture<>();
    InputStream stuck =
        new InputStream() {
          @Override
          public int read() {
            reader.complete(Thread.currentThread());
            gate.acquireUninterruptibly();
            return -1;
          }
        };
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    AwkRun run = run("END { print 1 }").input(stuck).output(out);
    reader.thenRunAsync(run::cancel);
    assertThat(failure(run).isCancelled()).isTrue();
    gate.release();
    reader.join().join();
    assertThat(out.size()).isZero();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "while (1) n++",
        "system(\"sleep 600\")",
        "\"sleep 600\" | getline",
        "print 1 | \"sleep 600\"; close(\"sleep 600\")",
        "while (1) print 1 | \"sleep 600\""
      })
  void aStoppedRunNamesItsLineAndGoesNoFurther(String statement) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    AwkRun run = trusted("BEGIN {\n" + statement + "\nprint \"on\"\n}", directory).output(out);
    assertThat(failure(run.timeout(Duration.ofMillis(500))).diagnostic().line()).isEqualTo(2);
    assertThat(out.size()).isZero();
  }
}
