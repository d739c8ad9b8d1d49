package io.mrawk.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.mrawk.TestRuns;
import io.mrawk.eval.Optimization;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A record reads the same whether or not an earlier one has had its shape. */
class JsonShapesTest {
  private static final String RECORD =
      "{\"id\":-12.5e3,\"a long key, of more than two words\": \"x\\ny\",\"in\":{\"on\":true,\"list\":[1,\"b\"]},\"id2\":null}";
  private static final String SHOW =
      "{ print $\"id\", $\"in.on\", $\"in.list.2\", $\"in.list.3\", $\"id2\", $\"a long key, of more than two words\" }";
  private static final List<String> SCALARS =
      List.of(
          "0",
          "123456789012345678",
          "-1.5",
          "true",
          "null",
          "\"\"",
          "\"\\u00e9 and \\\"more\\\" text\"");

  @TempDir private Path directory;

  private final Random random = new Random(1);

  private TestRuns.Outcome run(String script, String input) {
    return TestRuns.run(
        List.of("--jsonl", script),
        input.getBytes(UTF_8),
        directory,
        Map.of(),
        Optimization.ADAPTIVE);
  }

  @Test
  void aChangeToAnyByteIsNoticed() {
    String alike = (RECORD + "\n").repeat(3);
    String unlike = ("\"" + "x".repeat(RECORD.length() - 2) + "\"\n").repeat(3);
    String script = "NR > 1 " + SHOW;
    for (int at = 0; at < RECORD.length(); at++) {
      for (String other :
          List.of("", " ", "\n", "\"", "\\", "0", "x", ",", "[", "]", "{", "}", "{}")) {
        String changed = RECORD.substring(0, at) + other + RECORD.substring(at + 1) + "\n";
        TestRuns.Outcome known = run(script, alike + changed);
        TestRuns.Outcome fresh = run(script, unlike + changed);
        assertThat(afterTwoRecords(known.output(), 4))
            .as(changed)
            .isEqualTo(afterTwoRecords(fresh.output(), 2));
        assertThat(known.errors()).as(changed).isEqualTo(fresh.errors());
      }
    }
  }

  private static List<String> afterTwoRecords(String output, int theirLines) {
    return output.lines().skip(theirLines).toList();
  }

  /** A path that the script computes is always looked up by the scanner. */
  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 4})
  void writtenPathsGiveWhatComputedOnesDo(int depth) {
    StringBuilder input = new StringBuilder();
    for (int record = 0; record < 3000; record++) {
      input.append("{\"a\":").append(value(depth)).append(",\"b\":").append(value(0)).append("}\n");
    }
    for (String path : List.of("a", "b", "a.k", "a.2", "a.k.1")) {
      TestRuns.Outcome written = run("{ print $\"" + path + "\" }", input.toString());
      assertThat(written.output()).hasLineCount(3000);
      assertThat(written).isEqualTo(run("{ p = \"" + path + "\"; print $p }", input.toString()));
    }
  }

  private String value(int depth) {
    int kind = depth == 0 ? 0 : random.nextInt(3);
    if (kind == 0) {
      return SCALARS.get(random.nextInt(SCALARS.size()));
    }
    StringJoiner members =
        kind == 1 ? new StringJoiner(",", "[", "]") : new StringJoiner(", ", "{", "}");
    for (int left = random.nextInt(3); left > 0; left--) {
      members.add((kind == 1 ? "" : random.nextBoolean() ? "\"k\":" : "\"l\":") + value(depth - 1));
    }
    return members.toString();
  }
}
