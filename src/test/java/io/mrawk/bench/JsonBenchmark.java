package io.mrawk.bench;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/** Races a filter and a group-by on JSON Lines against jq and Miller. */
final class JsonBenchmark {
  static final int DEFAULT_MEGABYTES = 128;

  private static final List<String> CONTENDERS = List.of("jq", "Miller", "mrawk");
  private static final List<String> EVENTS = List.of("view", "click", "cart", "purchase", "refund");
  private static final String RECORD =
      "{\"id\":%d,\"time\":\"2025-03-%02dT%02d:15:00Z\",\"user\":\"user%d\",\"event\":\"%s\","
          + "\"page\":\"https://shop.example/items/%d?ref=mail\",\"tags\":[\"web\",\"t%d\"],"
          + "\"props\":{\"note\":\"size \\\"M\\\"\",\"mobile\":%b,\"country\":\"c%d\",\"amount\":%d}}\n";

  private static final List<List<String>> FILTER =
      List.of(
          List.of(
              "jq",
              "-r",
              "select(.event == \"purchase\" and .props.amount > 500) | \"\\(.user) \\(.props.amount)\""),
          List.of(
              "mlr",
              "--ijsonl",
              "--onidx",
              "filter",
              "$event == \"purchase\" && $props.amount > 500",
              "then",
              "put",
              "$* = {\"user\": $user, \"amount\": $props.amount}"),
          List.of(
              Benchmark.MRAWK,
              "--jsonl",
              "$\"event\" == \"purchase\" && $\"props.amount\" > 500"
                  + " { print $\"user\", $\"props.amount\" }"));

  private static final List<List<String>> GROUP_BY =
      List.of(
          List.of(
              "jq",
              "-rn",
              "reduce inputs as $r ({}; .[$r.props.country] += $r.props.amount)"
                  + " | to_entries[] | \"\\(.key) \\(.value)\""),
          List.of(
              "mlr",
              "--ijsonl",
              "--onidx",
              "put",
              "-q",
              "@sum[$props.country] += $props.amount; end { emit @sum, \"country\" }"),
          List.of(
              Benchmark.MRAWK,
              "--jsonl",
              "{ sum[$\"props.country\"] += $\"props.amount\" }"
                  + " END { for (country in sum) print country, sum[country] }"));

  private JsonBenchmark() {}

  static String run(int megabytes) throws IOException, InterruptedException {
    Path data = write(megabytes);
    Results results = new Results(CONTENDERS);
    race("filter", FILTER, data, results);
    race("group-by", GROUP_BY, data, results);
    return results.markdown();
  }

  /** The peers are slow enough for one run each to tell. */
  private static void race(String name, List<List<String>> commands, Path data, Results results)
      throws IOException, InterruptedException {
    Path output = Benchmark.WORK.resolve("output");
    List<String> expected = List.of();
    for (int contender = 0; contender < commands.size(); contender++) {
      List<String> command = new ArrayList<>(commands.get(contender));
      command.add(data.toString());
      results.record(name, contender, Timing.of(command, Benchmark.WORK, output));
      List<String> lines = Files.readAllLines(output);
      expected = contender == 0 ? lines : expected;
      if (lines.isEmpty() || !lines.equals(expected)) {
        throw new IllegalStateException(command + " does not give jq's output");
      }
    }
  }

  /** The values that are read come last in a record, so that parsing lazily spares little. */
  private static Path write(int megabytes) throws IOException {
    Path file = Benchmark.WORK.resolve("events.jsonl");
    Random random = new Random(1);
    try (Writer out = Files.newBufferedWriter(file)) {
      for (long written = 0, id = 1; written < (long) megabytes << 20; id++) {
        String record =
            String.format(
                Locale.ROOT,
                RECORD,
                id,
                1 + random.nextInt(28),
                random.nextInt(24),
                random.nextInt(100_000),
                EVENTS.get(random.nextInt(EVENTS.size())),
                random.nextInt(50_000),
                random.nextInt(20),
                random.nextBoolean(),
                random.nextInt(200),
                random.nextInt(1000));
        out.write(record);
        written += record.length();
      }
    }
    return file;
  }
}
