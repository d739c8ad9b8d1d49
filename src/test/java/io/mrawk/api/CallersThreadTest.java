package io.mrawk.api;

import static io.mrawk.api.Scripts.run;
import static io.mrawk.api.Scripts.trusted;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mrawk.Awk;
import io.mrawk.AwkRun;
import io.mrawk.AwkSession;
import io.mrawk.AwkValue;
import io.mrawk.RunException;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Sessions and expressions run on their caller's thread, and can still be stopped there. */
@Timeout(120)
class CallersThreadTest {
  private static final String DEEP = "function deep(n) { return n ? deep(n - 1) : here() } ";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{ print here() }",
        DEEP + "{ print deep(50000) }",
        "BEGIN { while ((getline) > 0) print here() }",
        "BEGIN { input = \"-\"; while ((getline line < input) > 0) print here() }"
      })
  void theHostsCodeRunsOnItsOwnThread(String script) {
    ThreadLocal<String> user = new ThreadLocal<>();
    user.set("mine");
    List<String> printed = new ArrayList<>();
    AwkRun run = run(script).function("here", given -> user.get());
    try (AwkSession session = run.outputRecords(line -> printed.add(line + user.get())).start()) {
      session.push("a");
      assertThat(printed).containsExactly("minemine");
    }
  }

  @Test
  void anExpressionRunsOnTheCallersThread() {
    AwkValue name =
        Awk.compileExpression("here()")
            .evaluate("", run -> run.function("here", given -> Thread.currentThread().getName()));
    assertThat(name.asString()).isEqualTo(Thread.currentThread().getName());
  }

  @Test
  void aLongChainOfCallsGetsADeepStack() {
    StringBuilder script = new StringBuilder("{ n = f0() } function f9000() { return 7 }");
    for (int i = 0; i < 9000; i++) {
      script.append("\nfunction f" + i + "() { return f" + (i + 1) + "() }");
    }
    try (AwkSession session = run(script.toString()).start()) {
      session.push("a");
      assertThat(session.variable("n").asNumber()).isEqualTo(7);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"", DEEP, "function unused() { getline } "})
  void aSessionCanGoOnAfterAnError(String functions) {
    List<String> printed = new ArrayList<>();
    String script =
        "function share(n) { return \"=\" 6 / n } { print NR share($1) } END { print NR }";
    AwkRun run = run(functions + script).continueAfterErrors().outputRecords(printed::add);
    try (AwkSession session = run.start()) {
      session.push("2");
      assertThatThrownBy(() -> session.push("0")).hasMessageContaining("at record 2");
      assertThatThrownBy(() -> session.call("share", 0)).hasMessageContaining("division by zero");
      session.push("3");
      session.finish();
    }
    assertThat(printed).containsExactly("1=3", "3=2", "3");
  }

  @Test
  void whatCameBeforeAnErrorIsWritten() {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (AwkSession session =
        run("{ print; print 1 / $1 }").continueAfterErrors().output(out).start()) {
      assertThatThrownBy(() -> session.push("0")).isInstanceOf(RunException.class);
      assertThat(out).hasToString("0\n");
    }
  }

  @Test
  void aFailedCallLeavesAWaitingGetlineAlone() {
    String script = "function bad() { return 1 / zero } { getline other; both = $0 other }";
    try (AwkSession session = run(script).continueAfterErrors().start()) {
      session.push("a");
      assertThatThrownBy(() -> session.call("bad")).isInstanceOf(RunException.class);
      session.push("b");
      assertThat(session.variable("both").asString()).isEqualTo("ab");
    }
  }

  @Test
  void anErrorInEndIsTheLast() {
    try (AwkSession session =
        run("{ exit } END { print 1 / zero }").continueAfterErrors().start()) {
      assertThatThrownBy(() -> session.push("a")).isInstanceOf(RunException.class);
      assertThatThrownBy(session::finish).hasMessage("the session is over");
    }
  }

  @Test
  void aHeaderIsTheFirstRecordPushed() {
    try (AwkSession session = run("{ last = FNR $\"b\" }").header().start()) {
      session.push("a b");
      session.push("1 2");
      assertThat(session.variable("last").asString()).isEqualTo("12");
    }
  }

  static Stream<String> endless() {
    return Stream.of("", DEEP)
        .flatMap(
            functions ->
                Stream.of(
                        "while (1) n++",
                        "system(\"sleep 600\")",
                        "\"sleep 600\" | getline x",
                        "nap()")
                    .map(statement -> functions + "$1 { " + statement + " }"));
  }

  private static AwkRun stoppable(String script, Path directory) {
    return trusted(script, directory)
        .function("nap", given -> new CountDownLatch(1).await(1, TimeUnit.HOURS));
  }

  @ParameterizedTest
  @MethodSource("endless")
  void aCallsDeadlineIgnoresIdleTime(String script, @TempDir Path directory) throws Exception {
    try (AwkSession session =
        stoppable(script, directory).callTimeout(Duration.ofMillis(400)).start()) {
      Thread.sleep(500);
      session.push("0");
      assertThatExceptionOfType(RunException.class)
          .isThrownBy(() -> session.push("1"))
          .matches(RunException::isTimedOut);
    }
    assertThat(Thread.interrupted()).isFalse();
    assertThat(Leftovers.in(directory)).isEmpty();
  }

  @ParameterizedTest
  @MethodSource("endless")
  void anInterruptCancelsACallAndIsKept(String script, @TempDir Path directory) throws Exception {
    try (AwkSession session = stoppable(script, directory).start()) {
      CompletableFuture.runAsync(
          Thread.currentThread()::interrupt,
          CompletableFuture.delayedExecutor(100, TimeUnit.MILLISECONDS));
      assertThatExceptionOfType(RunException.class)
          .isThrownBy(() -> session.push("1"))
          .matches(RunException::isCancelled);
      assertThat(Thread.interrupted()).isTrue();
    }
    assertThat(Leftovers.in(directory)).isEmpty();
  }

  @Test
  void aRunsDeadlineCountsIdleTime() throws InterruptedException {
    try (AwkSession session = run("1").timeout(Duration.ofMillis(400)).start()) {
      Thread.sleep(500);
      assertThatExceptionOfType(RunException.class)
          .isThrownBy(() -> session.push("1"))
          .matches(RunException::isTimedOut);
    }
  }
}
