package io.mrawk.bench;

import io.mrawk.Awk;
import io.mrawk.AwkProgram;
import io.mrawk.RunResult;
import io.mrawk.Source;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.zip.CRC32;
import java.util.zip.CheckedOutputStream;

/**
 * One thread against two, and the share of the work that stays on one thread however many there
 * are.
 */
final class ThreadsBenchmark {
  private static final int RUNS = 5;
  private static final int COPIES = 10;
  private static final int MANY_CORES = 16;
  private static final Map<String, String> SCRIPTS =
      new TreeMap<>(
          Map.of(
              "filter", "$3 > 900 && $2 != \"city7\"",
              "projection", "{ print $1, $2, $4 }",
              "sum by 2,000 keys", "{ s[$1] += $4 } END { for (k in s) print k, s[k] }",
              "sum by 100,000 keys", "{ s[$1, $2] += $4 } END { for (k in s) print k, s[k] }"));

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
    StringBuilder rows =
        new StringBuilder(
            "| | One thread | Two | Ratio | Serial share | Predicts for 16 |\n| --- | ---: | ---: | ---: | ---: | ---: |\n");
    for (Map.Entry<String, String> script : SCRIPTS.entrySet()) {
      double[] seconds = {Double.MAX_VALUE, Double.MAX_VALUE};
      for (int turn = 0; turn < 2 * RUNS; turn++) {
        List<String> command =
            List.of(
                Benchmark.MRAWK,
                "--threads",
                "" + (turn % 2 + 1),
                "-F\t",
                script.getValue(),
                large.toString());
        seconds[turn % 2] = Math.min(seconds[turn % 2], Timing.of(command, Benchmark.WORK));
      }
      double serial = serialShare(script.getValue(), table);
      rows.append(
          String.format(
              Locale.ROOT,
              "| %s | %.2f | %.2f | %.2fx | %.0f%% | %.1fx |%n",
              script.getKey(),
              seconds[0],
              seconds[1],
              seconds[0] / seconds[1],
              100 * serial,
              1 / (serial + (1 - serial) / MANY_CORES)));
    }
    Files.delete(large);
    return rows.toString();
  }

  /** The processor time of the script's own thread with two threads, over that with one. */
  private static double serialShare(String script, Path table) throws IOException {
    AwkProgram program =
        Awk.compile(Source.of("script", script + "\nEND { spent = spent_so_far() }"));
    double[] nanos = {Double.MAX_VALUE, Double.MAX_VALUE};
    Set<Long> checksums = new HashSet<>();
    for (int turn = 0; turn < 2 * RUNS; turn++) {
      CheckedOutputStream output =
          new CheckedOutputStream(OutputStream.nullOutputStream(), new CRC32());
      RunResult result =
          program
              .newRun()
              .input(table)
              .output(output)
              .variable("FS", "\t")
              .maxMemory(Long.MAX_VALUE)
              .threads(turn % 2 + 1)
              .function(
                  "spent_so_far",
                  unused -> ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime())
              .execute();
      nanos[turn % 2] = Math.min(nanos[turn % 2], result.variable("spent").asNumber());
      checksums.add(output.getChecksum().getValue());
    }
    if (checksums.size() != 1) {
      throw new IOException("threads have changed the output of " + script);
    }
    return nanos[1] / nanos[0];
  }
}
