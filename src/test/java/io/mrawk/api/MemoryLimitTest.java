package io.mrawk.api;

import static io.mrawk.api.Scripts.failure;
import static io.mrawk.api.Scripts.run;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mrawk.AwkRun;
import io.mrawk.AwkSession;
import io.mrawk.PackedText;
import io.mrawk.RecordTransformer;
import io.mrawk.RunResult;
import io.mrawk.runtime.compression.Compression;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class MemoryLimitTest {
  static Stream<String> hogs() {
    return Stream.of(
        "BEGIN { s = \"x\"; while (1) s = s s }",
        "BEGIN { while (1) a[n++] }",
        "BEGIN { while (1) a[\"a key that is longer than fifteen bytes \" n++] = 1 }",
        "BEGIN { while (1) a[n++] = sprintf(\"%9000d\", n) }",
        "BEGIN { while (1) { n++; a[n][1][2] = 3 } }",
        "function f(s) { f(sprintf(\"%9000d\", ++n)) } BEGIN { f() }",
        "function f(a) { a[20]; a[\"k\"]; f() } BEGIN { f() }",
        "BEGIN { printf \"%99999999d\", 1 }",
        "BEGIN { $99999999 = 1 }",
        "BEGIN { f = \"%1$s\"; while (n++ < 21) f = f f; printf f, \"\" }",
        "BEGIN { s = \"1,\"; while (n++ < 21) s = s s; json_valid(\"[\" s) }",
        "BEGIN { split(sprintf(\"%5000000s\", \"\"), a, \"\") }",
        "BEGIN { s = \"x\"; while (1) gsub(/x/, \"xxxx\", s) }",
        recursing("big() == f()"),
        recursing("(s = big()) && s == f()"),
        recursing("big() f()"),
        recursing("index(big(), f())"),
        recursing("big() ~ f()"),
        recursing("a[f()] = big()"),
        recursing("print big(), f()"),
        recursing("s = \"%s%s\"; printf s, big(), f()"),
        recursing("gsub(/x/, big(), a[f()])"),
        recursing("delete a; a[1][1] = big(); a[1][f()]"),
        recursing("delete a; a[big()]; for (k in a) f()"),
        recursing("delete a; a[1] = big(); a[2]; asort(a, b, \"f\")"),
        "BEGIN { s = sprintf(\"%999999d\", 1); t = \"%s\"; printf t"
            + ", toupper(s)".repeat(200)
            + " }");
  }

  /** Each level holds a string that no variable does. */
  private static String recursing(String statements) {
    return "function big() { return sprintf(\"%99999d\", ++n) } function f() { "
        + statements
        + " } BEGIN { f() }";
  }

  @ParameterizedTest
  @MethodSource("hogs")
  void aHogMeetsItsLimit(String script) {
    assertThat(failure(run(script).maxMemory(16 << 20)).diagnostic().message())
        .isEqualTo("the script needs more memory than its maxMemory of 16 MB");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "for (n = 0; n < 9999; n++) s = sprintf(\"%9000d\", n)",
        "for (n = 0; n < 9999; n++) { a[n] = sprintf(\"%9000d\", n); delete a[n - 9] }",
        "for (n = 0; n < 9999; n++) json_valid(sprintf(\"{\\\"%9000d\\\":1}\", n))",
        "s = sprintf(\"%90000d\", 1); for (n = 0; n < 9999; n++) a[n] = s",
        "for (n = 0; n < 9999; n++) found += sprintf(\"%9000d\", n) == tolower(toupper(n))",
        "for (n = 0; n < 9999; n++) found += \"x\" ~ (\"(a|b){99}\" n)"
      })
  void whatIsDroppedOrSharedDoesNotCount(String statements) {
    RunResult result = run("BEGIN { " + statements + " }").maxMemory(2 << 20).execute();
    assertThat(result.variable("n").asNumber()).isEqualTo(9999);
  }

  @Test
  void anArrayCountsOnceHoweverManyCallsHoldIt() {
    String script =
        "function f(a, k) { for (k in a) if (++n < 99) f(a); else while (m++ < 99) s = sprintf(\"%90000d\", m) }"
            + " BEGIN { all[1][\"k\"] = sprintf(\"%90000d\", 1); for (i = 0; i < 500; i++) all[1][i]; f(all[1]) }";
    assertThat(run(script).maxMemory(2 << 20).execute().variable("m").asNumber()).isGreaterThan(99);
  }

  @Test
  void whatATransformerHasYetToReturnCounts() {
    try (RecordTransformer endless = run("{ while (1) print }").maxMemory(1 << 20).transformer()) {
      assertThatThrownBy(() -> endless.transform("x")).hasMessageContaining("maxMemory of 1 MB");
    }
  }

  @Test
  void aSessionIsCountedAcrossItsCalls() {
    try (AwkSession session = run("{ seen[NR] = $0 }").maxMemory(1 << 20).start()) {
      assertThatThrownBy(
              () -> Stream.generate(() -> "x".repeat(999)).limit(9999).forEach(session::push))
          .hasMessageContaining("maxMemory of 1 MB");
    }
  }

  @Test
  void byDefaultNoHogStarvesItsHost(@TempDir Path directory) throws Exception {
    Path log = directory.resolve("log");
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    Process host =
        new ProcessBuilder(
                java,
                "-Xmx128m",
                "-XX:+ExitOnOutOfMemoryError",
                "-cp",
                System.getProperty("java.class.path"),
                BusyHost.class.getName())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    assertThat(host.waitFor()).as(Files.readString(log)).isZero();
    assertThat(Files.readAllLines(log))
        .hasSize((int) hogs().count())
        .allMatch(line -> line.contains("maxMemory"));
  }

  /** Runs each hog beside a thread that keeps a quarter of the heap turning over. */
  public static final class BusyHost {
    private BusyHost() {}

    public static void main(String[] args) {
      Thread busy =
          new Thread(
              () -> {
                byte[][] held = new byte[320][];
                for (int i = 0; ; i = (i + 1) % held.length) {
                  held[i] = new byte[100_000];
                }
              });
      busy.setDaemon(true);
      busy.start();
      hogs().forEach(script -> System.out.println(failure(run(script)).diagnostic().message()));
    }
  }

  @ParameterizedTest
  @EnumSource(Compression.class)
  void eachOpenDecoderCounts(Compression format, @TempDir Path directory) throws Exception {
    String name = "f" + format.suffix;
    Files.write(directory.resolve(name), PackedText.of(format, "a\nb\n").getBytes(ISO_8859_1));
    String script = "BEGIN { while (n++ < 200) getline < ((path = path \"./\") name) }";
    AwkRun run = Scripts.trusted(script, directory).variable("name", name).maxMemory(16 << 20);
    assertThat(failure(run).getMessage()).contains("maxMemory");
  }

  @Test
  void aZstdFrameCountsBeforeItIsUnpacked(@TempDir Path directory) throws Exception {
    // The header of a frame that has 64 MB of text and names no window.
    Path file =
        Files.write(directory.resolve("f.zst"), "(\265/\375\240\0\0\0\4".getBytes(ISO_8859_1));
    assertThat(failure(run("1").input(file).maxMemory(16 << 20)).getMessage())
        .contains("maxMemory");
  }
}
