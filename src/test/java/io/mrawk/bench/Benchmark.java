package io.mrawk.bench;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** What bin/benchmark runs. It prints Markdown, and fails if contenders disagree on any output. */
public final class Benchmark {
  static final Path HOME = Path.of("").toAbsolutePath();
  static final Path WORK = HOME.resolve("target/benchmark");
  static final Path SCRIPTS = HOME.resolve("src/test/resources/bench");
  static final String MRAWK = HOME.resolve("bin/mrawk").toString();
  static final String JAVA = Path.of(System.getProperty("java.home"), "bin", "java").toString();

  private static final int RUNS = 3;
  private static final int START_UP_RUNS = 30;

  private Benchmark() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    Files.createDirectories(WORK);
    int megabytes = args.length > 1 ? Integer.parseInt(args[1]) : 256;
    System.out.print(
        switch (args.length == 0 ? "" : args[0]) {
          case "programs" -> programs(megabytes);
          case "gzip" -> CompressedBenchmark.run(megabytes);
          case "large" -> LargeProgramsBenchmark.large();
          case "sizes" -> LargeProgramsBenchmark.sizes();
          case "threads" -> ThreadsBenchmark.run(megabytes);
          case "start-up" -> startUp();
          case "json" ->
              JsonBenchmark.run(args.length > 1 ? megabytes : JsonBenchmark.DEFAULT_MEGABYTES);
          case "tables" ->
              TablesBenchmark.run(args.length > 1 ? megabytes : TablesBenchmark.DEFAULT_MEGABYTES);
          case "embedding" -> EmbeddingBenchmark.run();
          default ->
              "usage: bin/benchmark programs|tables|large|sizes|threads|jobs|keys|gzip|json|start-up|embedding [MEGABYTES]\n";
        });
  }

  private static String programs(int megabytes) throws IOException, InterruptedException {
    List<String> awks = List.of("mawk", "gawk", MRAWK);
    Results results = new Results(List.of("mawk", "gawk", "mrawk"));
    Path data = Data.in(WORK, megabytes);
    Path sample = Data.in(WORK, 8);
    try (Stream<Path> programs = Files.list(SCRIPTS.resolve("programs"))) {
      for (Path program : programs.sorted().toList()) {
        if (!sortedOutput(command("gawk", program, sample))
            .equals(sortedOutput(command(MRAWK, program, sample)))) {
          throw new IllegalStateException(program + " does not give gawk's output");
        }
        for (int turn = 0; turn < RUNS * awks.size(); turn++) {
          int awk = turn % awks.size();
          double seconds = Timing.of(command(awks.get(awk), program, data), WORK);
          results.record(program.getFileName().toString().replace(".awk", ""), awk, seconds);
        }
      }
    }
    Files.writeString(WORK.resolve("programs.svg"), results.svg());
    return results.markdown();
  }

  /** A program's first line names its input. */
  private static List<String> command(String awk, Path program, Path data) throws IOException {
    String input = Files.readAllLines(program).get(0).replace("# input: ", "");
    return List.of(
        awk,
        "-f",
        program.toString(),
        input.equals("none") ? "/dev/null" : data.resolve(input).toString());
  }

  /** Sorted, because awks visit an array's keys in different orders. */
  static List<String> sortedOutput(List<String> command) throws IOException, InterruptedException {
    Path output = WORK.resolve("output");
    Timing.of(command, WORK, output);
    return Files.readAllLines(output, ISO_8859_1).stream().sorted().toList();
  }

  private static String startUp() throws IOException, InterruptedException {
    List<String> hello =
        List.of(JAVA, "-cp", HOME.resolve("target/test-classes").toString(), Hello.class.getName());
    double java = Double.MAX_VALUE;
    double mrawk = Double.MAX_VALUE;
    for (int run = 0; run < START_UP_RUNS; run++) {
      java = Math.min(java, Timing.of(hello, WORK));
      mrawk = Math.min(mrawk, Timing.of(List.of(MRAWK, "BEGIN { print 1 }"), WORK));
    }
    return String.format(
        Locale.ROOT,
        "Java hello-world %.3f s, mrawk %.3f s: %.1f times as long%n",
        java,
        mrawk,
        mrawk / java);
  }

  /** The least that a Java program can cost. */
  public static final class Hello {
    private Hello() {}

    public static void main(String[] args) {
      System.out.println(1);
    }
  }
}
