package io.mrawk.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrawk.Awk;
import io.mrawk.AwkExpression;
import io.mrawk.AwkProgram;
import io.mrawk.AwkRun;
import io.mrawk.AwkSession;
import io.mrawk.RecordTransformer;
import io.mrawk.Source;
import io.mrawk.text.Bytes;
import java.io.ByteArrayInputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/** One filter by each of the library's ways in, in one JVM. All must find the same records. */
final class EmbeddingBenchmark {
  private static final int RECORDS = 1_000_000;
  private static final int RUNS = 7;
  private static final List<String> FILTERS = List.of("$3 > 500", "$2 ~ /^r[0-9]*7$/");

  private EmbeddingBenchmark() {}

  static String run() {
    Random random = new Random(1);
    List<String> lines = new ArrayList<>();
    for (int i = 0; i < RECORDS; i++) {
      lines.add(
          "2025-03-"
              + (10 + i % 19)
              + " r"
              + random.nextInt(50)
              + " "
              + random.nextInt(1000)
              + " item-"
              + i
              + " shipped");
    }
    StringBuilder table =
        new StringBuilder(
            "| Filter | Way in | Million records a second | Of the stream's rate |\n");
    table.append("| --- | --- | ---: | ---: |\n");
    FILTERS.forEach(filter -> race(filter, ways(filter, lines), table));
    return table.toString();
  }

  private static Map<String, LongSupplier> ways(String filter, List<String> lines) {
    AwkProgram program = Awk.compile(Source.of("filter.awk", filter));
    AwkExpression expression = Awk.compileExpression(filter);
    byte[] text = String.join("\n", lines).getBytes(UTF_8);
    Map<String, LongSupplier> ways = new LinkedHashMap<>();
    ways.put(
        "A stream",
        () -> countLines(program, run -> run.input(new ByteArrayInputStream(text)).execute()));
    ways.put(
        "`push`",
        () ->
            countLines(
                program,
                run -> {
                  try (AwkSession session = run.start()) {
                    lines.forEach(session::push);
                  }
                }));
    List<List<Object>> rows = new ArrayList<>();
    for (String line : lines) {
      Object[] fields = line.split(" ", -1);
      rows.add(
          List.of(fields[0], fields[1], Integer.valueOf((String) fields[2]), fields[3], fields[4]));
    }
    ways.put(
        "`pushRow`",
        () ->
            countLines(
                program,
                run -> {
                  try (AwkSession session = run.start()) {
                    rows.forEach(session::pushRow);
                  }
                }));
    ways.put(
        "`test`",
        () -> {
          try (RecordTransformer transformer = program.newRun().transformer()) {
            return lines.stream().filter(transformer::test).count();
          }
        });
    ways.put(
        "`evaluate`",
        () ->
            lines.stream()
                .filter(line -> expression.evaluate(line, run -> {}).asBoolean())
                .count());
    return ways;
  }

  private static long countLines(AwkProgram program, Consumer<AwkRun> feed) {
    long[] count = new long[1];
    OutputStream counter =
        new OutputStream() {
          @Override
          public void write(int value) {
            count[0] += value == '\n' ? 1 : 0;
          }

          @Override
          public void write(byte[] bytes, int offset, int length) {
            int end = offset + length;
            for (int at = offset; (at = Bytes.indexOf(bytes, at, end, '\n')) >= 0; at++) {
              count[0]++;
            }
          }
        };
    feed.accept(program.newRun().output(counter));
    return count[0];
  }

  private static void race(String filter, Map<String, LongSupplier> ways, StringBuilder table) {
    Map<String, Double> rates = new LinkedHashMap<>();
    Set<Long> found = new HashSet<>();
    for (int run = 0; run < RUNS; run++) {
      ways.forEach(
          (name, way) -> {
            long start = System.nanoTime();
            found.add(way.getAsLong());
            rates.merge(name, RECORDS * 1e3 / (System.nanoTime() - start), Math::max);
          });
    }
    if (found.size() != 1) {
      throw new IllegalStateException("the ways in disagree: " + found);
    }
    double stream = rates.values().iterator().next();
    rates.forEach(
        (name, rate) ->
            table.append(
                String.format(
                    Locale.ROOT,
                    "| `%s` | %s | %.2f | 1/%.1f |%n",
                    filter,
                    name,
                    rate,
                    stream / rate)));
  }
}
