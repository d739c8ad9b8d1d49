package io.mrawk.language;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.mrawk.InstalledAwks;
import io.mrawk.TestRuns;
import io.mrawk.TestRuns.Outcome;
import io.mrawk.eval.Optimization;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A program, its input and what it must do. It runs at every level of optimisation, and through
 * gawk too where that is installed, so that the expectation itself is checked.
 */
final class Case {

  private final String rule;
  private final List<String> options = new ArrayList<>();
  private final List<String> operands = new ArrayList<>();
  private final Map<String, String> files = new HashMap<>();
  private final Map<String, String> environment =
      new HashMap<>(Map.of("LC_ALL", "C.UTF-8", "TZ", "UTC", "PATH", System.getenv("PATH")));
  private String program = "";
  private byte[] input = {};
  private byte[] output = {};
  private String message = "";
  private int status;
  private boolean sameAsGawk = true;
  private boolean isMawk;

  private Case(String rule) {
    this.rule = rule;
  }

  static Case awk(String rule, String program) {
    Case example = new Case(rule);
    example.program = program;
    return example;
  }

  /** A case for --mawk, which is checked against mawk. */
  static Case mawk(String rule, String program) {
    Case example = awk(rule, program);
    example.isMawk = true;
    return example;
  }

  Case options(String... words) {
    options.addAll(List.of(words));
    return this;
  }

  Case operands(String... words) {
    operands.addAll(List.of(words));
    return this;
  }

  Case file(String name, String content) {
    files.put(name, content);
    return this;
  }

  Case environment(String name, String value) {
    environment.put(name, value);
    return this;
  }

  Case input(String text) {
    input = text.getBytes(UTF_8);
    return this;
  }

  /** Input given as one character a byte. */
  Case rawInput(String bytes) {
    input = bytes.getBytes(ISO_8859_1);
    return this;
  }

  Case prints(String text) {
    output = text.getBytes(UTF_8);
    return this;
  }

  Case printsRaw(String bytes) {
    output = bytes.getBytes(ISO_8859_1);
    return this;
  }

  /** Standard error must contain this. */
  Case says(String text) {
    message = text;
    return this;
  }

  Case exits(int code) {
    status = code;
    return this;
  }

  Case fails(String text) {
    return says(text).exits(2);
  }

  /** For what gawk 5.2 lacks, leaves unspecified, or gets wrong. */
  Case unlikeGawk() {
    sameAsGawk = false;
    return this;
  }

  void verify(Path scratch) throws IOException, InterruptedException {
    List<String> words = new ArrayList<>(isMawk ? List.of("--mawk") : List.of());
    words.addAll(options);
    words.add(program);
    words.addAll(operands);
    for (Optimization optimization : Optimization.values()) {
      Path directory = prepare(scratch, optimization.name());
      Outcome outcome = TestRuns.run(words, input, directory, environment, optimization);
      check(outcome, optimization.name());
      assertThat(outcome.errors()).as("standard error").contains(message);
    }
    if (sameAsGawk && (isMawk ? InstalledAwks.hasMawk() : InstalledAwks.hasGawk())) {
      String awk = isMawk ? "mawk" : "gawk";
      check(runOther(awk, prepare(scratch, awk)), awk);
    }
  }

  private void check(Outcome outcome, String runner) {
    assertThat(outcome.output())
        .as("%s: %s", runner, outcome.errors())
        .isEqualTo(new String(output, ISO_8859_1));
    assertThat(outcome.status()).as("%s: %s", runner, outcome.errors()).isEqualTo(status);
  }

  private Path prepare(Path scratch, String name) throws IOException {
    Path directory = Files.createDirectory(scratch.resolve(name));
    for (Map.Entry<String, String> file : files.entrySet()) {
      Files.createDirectories(directory.resolve(file.getKey()).getParent());
      Files.writeString(directory.resolve(file.getKey()), file.getValue());
    }
    return directory;
  }

  private Outcome runOther(String awk, Path directory) throws IOException, InterruptedException {
    // The program goes by file, since this JVM's locale may be unable to pass it as an argument.
    Path script = Files.writeString(directory.resolveSibling("program.awk"), program);
    // Java closes a pipe when its process ends, whereas cat waits for writers in the background.
    List<String> command =
        new ArrayList<>(List.of("bash", "-o", "pipefail", "-c", "\"$0\" \"$@\" | cat", awk));
    command.addAll(options);
    command.addAll(List.of("-f", script.toString()));
    command.addAll(operands);
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(directory.toFile())
            .redirectInput(Files.write(directory.resolveSibling("input"), input).toFile())
            .redirectError(new File("/dev/null"));
    builder.environment().clear();
    builder.environment().putAll(environment);
    Process other = builder.start();
    return new Outcome(
        new String(other.getInputStream().readAllBytes(), ISO_8859_1), "", other.waitFor());
  }

  @Override
  public String toString() {
    return rule;
  }
}
