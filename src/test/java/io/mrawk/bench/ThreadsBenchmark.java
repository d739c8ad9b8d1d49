package io.mrawk.bench;

import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** One thread against two. */
final class ThreadsBenchmark {
  private static final int RUNS = 3;
  private static final int COPIES = 10;

  private static final Map<String, String> SCRIPTS =
      new TreeMap<>(
          Map.of(
              "filter",
              "$3 > 900 && $2 != \"city7\"",
              "extremes by 2,000 keys",
              "!($1 in n) || $4 > top[$1] { top[$1] = $4 } { n[$1]++ } END { for (k in n) print k, n[k], top[k] }",
              "projection",
              "{ print $1, $2, $4 }",
              "sum by 2,000 keys",
              "{ s[$1] += $4 } END { for (k in s) print k, s[k] }",
              "sum by 100,000 keys",
              "{ s[$1, $2] += $4 } END { for (k in s) print k, s[k] }"));

  private ThreadsBenchmark() {}

  static String run(int megabytes) throws IOException, InterruptedException {
    Path table = Data.in(Benchmark.WORK, megabytes).resolve("table.tsv");
    Path large = Benchmark.WORK.resolve("large.tsv");
    try (FileOutputStream out = new FileOutputStream(large.toFile())) {
      for (int i = 0; i < COPIES; i++) {
        Files.copy(table, out);
      }
      // Otherwise the kernel takes a core to write the file out while the first script is timed.
      out.getFD().sync();
    }
    Results results = new Results(List.of("One thread", "Two"));
    for (Map.Entry<String, String> script : SCRIPTS.entrySet()) {

      for (int turn = 0; turn < 2 * RUNS; turn++) {
        List<String> command =
            List.of(
                Benchmark.MRAWK,
                "--threads",
                "" + (turn % 2 + 1),
                "-F\t",
                script.getValue(),
                large.toString());
        results.record(script.getKey(), turn % 2, Timing.of(command, Benchmark.WORK));
      }
    }
    Files.delete(large);
    return results.markdown();
  }
}
