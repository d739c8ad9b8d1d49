package io.mrawk.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Large programs that run for a second or two, and small ones on inputs of every size. */
final class LargeProgramsBenchmark {
  private static final int RUNS = 3;
  private static final int PARTS = 100;
  private static final List<String> WITHOUT_LAUNCHER =
      List.of(Benchmark.JAVA, "-jar", Benchmark.HOME.resolve("target/mrawk.jar").toString());
  private static final List<List<String>> AWKS =
      List.of(List.of("gawk"), List.of("mawk"), WITHOUT_LAUNCHER, List.of(Benchmark.MRAWK));

  private LargeProgramsBenchmark() {}

  static String large() throws IOException, InterruptedException {
    Results results = new Results(List.of("gawk", "mawk", "`java -jar`", "mrawk"));
    Path scripts = Benchmark.SCRIPTS.resolve("large");
    for (int size : List.of(1, 8)) {
      String scale = size == 1 ? ", small" : ", medium";
      String numbers =
          write("numbers", IntStream.rangeClosed(1, 10_000 * size).mapToObj(Integer::toString));
      String log = Data.in(Benchmark.WORK, 4 * size).resolve("access.log").toString();
      race(
          results,
          "100 functions" + scale,
          AWKS,
          "-f",
          write("functions.awk", functions()),
          numbers);
      race(results, "100 rules" + scale, AWKS, "-f", write("rules.awk", rules()), numbers);
      race(
          results,
          "lisp" + scale,
          AWKS,
          "-v",
          "size=" + 2 * size,
          "-f",
          scripts.resolve("lisp.awk").toString());
      race(results, "report" + scale, AWKS, "-f", scripts.resolve("report.awk").toString(), log);
    }
    return results.markdown();
  }

  static String sizes() throws IOException, InterruptedException {
    Results results = new Results(List.of("gawk", "mawk", "mrawk"));
    for (String script : List.of("monthly", "first-seen")) {
      Path program = Benchmark.SCRIPTS.resolve("programs/" + script + ".awk");
      String input = Files.readAllLines(program).get(0).replace("# input: ", "");
      for (int megabytes : List.of(1, 4, 16, 64, 256)) {
        race(
            results,
            script + ", " + megabytes + " MB",
            List.of(AWKS.get(0), AWKS.get(1), AWKS.get(3)),
            "-f",
            program.toString(),
            Data.in(Benchmark.WORK, megabytes).resolve(input).toString());
      }
    }
    return results.markdown();
  }

  private static Stream<String> functions() {
    Stream<String> definitions =
        IntStream.range(0, PARTS)
            .mapToObj(
                i ->
                    "function step%d(v,  w) { w = (v * %d + 7) %% 997; return w %% 3 ? w : length(w \"-%1$d\") }"
                        .formatted(i, i + 2));
    String calls =
        IntStream.range(0, PARTS)
            .mapToObj(i -> "v = step" + i + "(v + $1)")
            .collect(Collectors.joining("\n"));
    return Stream.concat(definitions, Stream.of("{", calls, "total += v }", "END { print total }"));
  }

  private static Stream<String> rules() {
    return Stream.concat(
        IntStream.range(0, PARTS)
            .mapToObj(
                i ->
                    "$1 %% %d < 2 { hits[%d]++; total += index($1, \"%d\") }"
                        .formatted(i % 9 + 2, i, i % 10)),
        Stream.of("END { print total, hits[7] }"));
  }

  private static String write(String name, Stream<String> lines) throws IOException {
    return Files.write(Benchmark.WORK.resolve(name), lines.toList()).toString();
  }

  /** The first awk is the one whose output the others of ours must have. */
  private static void race(
      Results results, String name, List<List<String>> awks, String... arguments)
      throws IOException, InterruptedException {
    List<List<String>> commands =
        awks.stream()
            .map(awk -> Stream.concat(awk.stream(), Stream.of(arguments)).toList())
            .toList();
    if (!Benchmark.sortedOutput(commands.get(0))
        .equals(Benchmark.sortedOutput(commands.get(commands.size() - 1)))) {
      throw new IllegalStateException(name + " does not give gawk's output");
    }
    for (int turn = 0; turn < RUNS * commands.size(); turn++) {
      results.record(
          name,
          turn % commands.size(),
          Timing.of(commands.get(turn % commands.size()), Benchmark.WORK));
    }
  }
}
