package io.mrawk.bench;

import static io.mrawk.bench.Benchmark.MRAWK;
import static io.mrawk.bench.Benchmark.WORK;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Races mrawk on eight gzip files against {@code zcat | mawk}. */
final class CompressedBenchmark {
  private static final int RUNS = 3;

  private static final Map<String, String> SCRIPTS =
      Map.of(
          "filter", "$3 > 990",
          "sum", "{ s += $3 } END { printf \"%.0f %d\\n\", s, NR }",
          "group-by", "{ s[$2] += $3 } END { for (k in s) printf \"%s %.0f\\n\", k, s[k] }");

  private CompressedBenchmark() {}

  /** The size is that of all the text, unpacked. */
  static String run(int megabytes) throws IOException, InterruptedException {
    Path parts = gzipParts(Data.in(WORK, megabytes));
    Results results = new Results(List.of("zcat and mawk", "mrawk"));
    for (Map.Entry<String, String> script : new TreeMap<>(SCRIPTS).entrySet()) {
      List<List<String>> commands =
          List.of(
              List.of("sh", "-c", "zcat \"$1\"/*.gz | mawk \"$0\"", script.getValue(), "" + parts),
              List.of(
                  "sh", "-c", "\"$2\" \"$0\" \"$1\"/*.gz", script.getValue(), "" + parts, MRAWK));
      List<String> expected = sortedOutput(commands.get(0));
      if (expected.isEmpty() || !expected.equals(sortedOutput(commands.get(1)))) {
        throw new IllegalStateException(script.getKey() + " does not give mawk's output");
      }
      for (int turn = 0; turn < RUNS * commands.size(); turn++) {
        int contender = turn % commands.size();
        results.record(script.getKey(), contender, Timing.of(commands.get(contender), WORK));
      }
    }
    return results.markdown();
  }

  private static Path gzipParts(Path data) throws IOException, InterruptedException {
    Path parts = Files.createDirectories(data.resolve("gzip"));
    if (!Files.exists(parts.resolve("complete"))) {
      String split = "split -n l/8 ../table.tsv && gzip -f x?? && touch complete";
      Timing.of(List.of("sh", "-c", split), parts);
    }
    return parts;
  }

  private static List<String> sortedOutput(List<String> command)
      throws IOException, InterruptedException {
    Path output = WORK.resolve("output");
    Timing.of(command, WORK, output);
    List<String> lines = new ArrayList<>(Files.readAllLines(output, ISO_8859_1));
    lines.sort(null);
    return lines;
  }
}
