package io.mrawk.hadoop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SamplesIT {
  @ParameterizedTest
  @CsvSource({
    "two-field-sum, Reduce input records=10",
    "partition-and-sort, Reduce input groups=7",
    "word-count, (?s)line 3 is blank.*seen=17",
    "binary-records, Map input records=3",
    "whole-program, Map input records=11"
  })
  void showsItsResult(String name, String logged, @TempDir Path elsewhere) throws Exception {
    Path sample = Path.of("samples", name).toAbsolutePath();
    Path log = elsewhere.resolve("log");
    ProcessBuilder builder = new ProcessBuilder(sample.resolve("run").toString());
    builder.environment().remove("HADOOP_CONF_DIR");
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    Process run = builder.directory(elsewhere.toFile()).redirectError(log.toFile()).start();
    String shown = new String(run.getInputStream().readAllBytes(), UTF_8);

    assertThat(run.waitFor()).as(Files.readString(log)).isZero();
    assertThat(shown).isEqualTo(Files.readString(sample.resolve("expected.txt")));
    assertThat(Files.readString(log)).containsPattern(logged);
  }
}
