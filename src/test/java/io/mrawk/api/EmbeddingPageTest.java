package io.mrawk.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each Java block of docs/embedding.md must print the text block that follows it. */
class EmbeddingPageTest {
  private static final String PROGRAM =
      """
      import io.mrawk.*;
      import java.time.*;
      import java.util.*;
      import javax.script.*;
      class Examples { public static void main(String[] args) throws Exception { %s } }
      """;

  @Test
  void theExamplesPrintWhatThePageSays(@TempDir Path directory) throws Exception {
    String page = Files.readString(Path.of("docs/embedding.md"));
    List<MatchResult> examples =
        Pattern.compile("(?s)```java\n(.*?)```\n\n```text\n(.*?)```")
            .matcher(page)
            .results()
            .toList();
    assertThat(examples).isNotEmpty().hasSize(page.split("```java", -1).length - 1);
    StringBuilder code = new StringBuilder();
    StringBuilder expected = new StringBuilder();
    for (MatchResult example : examples) {
      code.append("{\n").append(example.group(1)).append("}\n");
      expected.append(example.group(2));
    }
    Path source = Files.writeString(directory.resolve("Examples.java"), PROGRAM.formatted(code));
    String java = System.getProperty("java.home") + "/bin/java";
    Process process =
        new ProcessBuilder(java, "-cp", System.getProperty("java.class.path"), source.toString())
            .redirectErrorStream(true)
            .start();
    assertThat(new String(process.getInputStream().readAllBytes(), UTF_8))
        .isEqualTo(expected.toString());
    assertThat(process.waitFor()).isZero();
  }
}
