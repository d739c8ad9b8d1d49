package io.mrawk.bench;

import static io.mrawk.bench.Benchmark.HOME;
import static io.mrawk.bench.Benchmark.SCRIPTS;
import static io.mrawk.bench.Benchmark.WORK;

import io.mrawk.bench.jobs.CountReducer;
import io.mrawk.bench.jobs.FilterMapper;
import io.mrawk.bench.jobs.ProjectMapper;
import io.mrawk.bench.jobs.SumReducer;
import io.mrawk.bench.jobs.WordMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.apache.hadoop.fs.FileUtil;
import org.jspecify.annotations.Nullable;

/** CPU seconds of whole jobs on the local runner: stock Streaming three ways, and mrawk. */
final class JobBenchmark {
  private static final int RUNS = 2;
  private static final List<String> CONTENDERS =
      List.of("Stock, mawk", "Stock, gawk", "Stock, Java tasks", "mrawk");
  private static final String LIB = "org.apache.hadoop.mapred.lib.";
  private static final String TWO_FIELDS = "-Dstream.num.map.output.key.fields=2";

  /** One phase, as a script and as a class. */
  private record Task(String script, Class<?> java) {
    String command(int contender) {
      return contender == 2
          ? java.getName()
          : (contender == 1 ? "gawk" : "mawk") + " -f " + SCRIPTS.resolve("tasks").resolve(script);
    }
  }

  /** Generic options come first among the settings. */
  private record Job(
      String name, Path input, Task mapper, @Nullable Task reducer, List<String> settings) {}

  private JobBenchmark() {}

  private static List<Job> jobs(int megabytes) throws IOException {
    Path table = Data.in(WORK, megabytes).resolve("table.tsv");
    Path text = Data.in(WORK, Math.max(1, megabytes / 8)).resolve("text.txt");
    Task columns = new Task("columns.awk", ProjectMapper.class);
    Task totals = new Task("totals.awk", SumReducer.class);
    List<String> keyFields =
        List.of(
            TWO_FIELDS,
            "-Dmapreduce.partition.keypartitioner.options=-k1,1",
            "-Dmapreduce.job.output.key.comparator.class=" + LIB + "KeyFieldBasedComparator",
            "-Dmapreduce.partition.keycomparator.options=-k1,2",
            "-Dmapreduce.job.reduces=2",
            "-partitioner",
            LIB + "KeyFieldBasedPartitioner");
    return List.of(
        new Job("select rows", table, new Task("select.awk", FilterMapper.class), null, List.of()),
        new Job("select columns", table, columns, null, List.of()),
        new Job("sum by two fields", table, columns, totals, List.of(TWO_FIELDS)),
        new Job("the same with KeyFieldBased classes", table, columns, totals, keyFields),
        new Job(
            "word count with a counter",
            text,
            new Task("split-words.awk", WordMapper.class),
            new Task("count-words.awk", CountReducer.class),
            List.of()));
  }

  static Results run(int megabytes) throws IOException, InterruptedException {
    Results results = new Results(CONTENDERS);
    for (Job job : jobs(megabytes)) {
      Set<Long> outputs = new HashSet<>();
      for (int turn = 0; turn < RUNS * CONTENDERS.size(); turn++) {
        int contender = turn % CONTENDERS.size();
        FileUtil.fullyDelete(WORK.resolve("out").toFile());
        results.record(job.name(), contender, Timing.of(command(job, contender), WORK).cpu());
        outputs.add(outputChecksum());
      }
      if (outputs.size() != 1) {
        throw new IllegalStateException("the contenders' outputs differ for " + job.name());
      }
    }
    return results;
  }

  private static List<String> command(Job job, int contender) {
    String classPath =
        HOME.resolve("target/lib/hadoop") + "/*:" + HOME.resolve("target/test-classes");
    List<String> command =
        new ArrayList<>(
            contender == CONTENDERS.size() - 1
                ? List.of(Benchmark.MRAWK, "stream")
                : List.of(
                    Benchmark.JAVA,
                    "-cp",
                    classPath,
                    "org.apache.hadoop.streaming.HadoopStreaming"));
    command.add("-Dstream.map.output=text");
    command.addAll(job.settings());
    command.addAll(List.of("-input", job.input().toString(), "-output", "out"));
    command.addAll(List.of("-mapper", job.mapper().command(contender)));
    command.addAll(
        List.of("-reducer", job.reducer() == null ? "NONE" : job.reducer().command(contender)));
    return command;
  }

  private static long outputChecksum() throws IOException {
    CRC32 checksum = new CRC32();
    try (Stream<Path> files = Files.list(WORK.resolve("out"))) {
      for (Path part :
          files
              .filter(file -> file.getFileName().toString().startsWith("part-"))
              .sorted()
              .toList()) {
        checksum.update(Files.readAllBytes(part));
      }
    }
    return checksum.getValue();
  }
}
