package io.mrawk.api;

import static org.assertj.core.api.Assertions.assertThat;

import io.mrawk.Awk;
import io.mrawk.AwkRun;
import io.mrawk.AwkSession;
import io.mrawk.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FormatsTest {
  private static final String CHUNK_BYTES = "mrawk.chunk.bytes";

  private final List<String> printed = new ArrayList<>();
  @TempDir private Path directory;

  private AwkRun run(String script) {
    return Awk.compile(Source.of("test.awk", script)).newRun().outputRecords(printed::add);
  }

  @Test
  void pushedLinesAreSkippedAsAFilesAre() {
    try (AwkSession session = run("{ print NR, $\"a\" }").jsonLines().skipLines(1).start()) {
      for (String line : List.of("title", "\uFEFF{\"a\":1}", " ", "{\"a\":2}")) {
        session.push(line);
      }
      session.finish();
    }
    assertThat(printed).containsExactly("1 1", "2 2");
  }

  @Test
  void aHostsFunctionKeepsItsName() {
    run("BEGIN { print to_json(1) }").function("to_json", arguments -> "host").execute();
    assertThat(printed).containsExactly("host");
  }

  @Test
  void threadsGiveTheSameJson() throws IOException {
    assertSameInThreads(
        "{ from_json($\"t\", t); n[$\"k\"]++; print NR, to_json(t) } END { print to_json(n) }",
        "",
        "{\"k\":\"k%d\",\"t\":[%d,true]}\r\n\n",
        AwkRun::jsonLines);
  }

  @Test
  void threadsGiveTheSameHeader() throws IOException {
    assertSameInThreads(
        "$\"b\" > 99 { $(\"late\" \"r\") = 1; if ($\"a\") $\"c\" = 2; print }",
        "title\na,b\n",
        "%d,%d\n",
        run -> run.csv().csvOutput().skipLines(1).printHeader());
    assertSameInThreads("$\"b\" > 99", "a b\n", "%d %d\n", AwkRun::printHeader);
  }

  private void assertSameInThreads(
      String script, String head, String row, UnaryOperator<AwkRun> format) throws IOException {
    StringBuilder text = new StringBuilder(head);
    for (int i = 0; i < 300; i++) {
      text.append(row.formatted(i % 7, i));
    }
    Path file = Files.writeString(directory.resolve("input"), text);
    printed.clear();
    format.apply(run(script)).input(file).execute();
    List<String> alone = List.copyOf(printed);
    printed.clear();
    System.setProperty(CHUNK_BYTES, "64");
    try {
      format.apply(run(script)).threads(3).input(file).execute();
    } finally {
      System.clearProperty(CHUNK_BYTES);
    }
    assertThat(printed).hasSizeGreaterThan(200).isEqualTo(alone);
  }
}
