package io.mrawk.bench;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Races questions on CSV, JSON and Parquet against DuckDB, whose driver must be on the class path.
 * A script's first lines give its input, its options and the same question in SQL.
 */
final class TablesBenchmark {
  static final int DEFAULT_MEGABYTES = 1024;

  private static final int RUNS = 3;
  private static final int SAMPLE_MEGABYTES = 8;

  private TablesBenchmark() {}

  static String run(int megabytes) throws IOException, InterruptedException {
    Path data = tables(megabytes);
    Path sample = tables(SAMPLE_MEGABYTES);
    Results results = new Results(List.of("DuckDB", "mrawk"));
    try (Stream<Path> scripts = Files.list(Benchmark.SCRIPTS.resolve("tables"))) {
      for (Path script : scripts.sorted().toList()) {
        Path theirs = Benchmark.WORK.resolve("theirs");
        duckDb(query(script, sample, theirs));
        if (!agree(
            Files.readAllLines(theirs, ISO_8859_1),
            Benchmark.sortedOutput(command(script, sample)))) {
          throw new IllegalStateException(script + " does not give DuckDB's rows");
        }
        String name = script.getFileName().toString().replace(".awk", "");
        for (int run = 0; run < RUNS; run++) {
          results.record(name, 0, duckDb(query(script, data, Path.of("/dev/null"))));
          results.record(name, 1, Timing.of(command(script, data), Benchmark.WORK));
        }
      }
    }
    return results.markdown();
  }

  private static Path tables(int megabytes) throws IOException {
    Path data = Data.tablesIn(Benchmark.WORK, megabytes);
    duckDb(
        "copy (from "
            + quoted(data.resolve("orders.csv"))
            + ") to "
            + quoted(data.resolve("orders.parquet")));
    return data;
  }

  private static String note(Path script, String name) throws IOException {
    Matcher note = Pattern.compile("(?m)^# " + name + ": (.*)").matcher(Files.readString(script));
    return note.find() ? note.group(1) : "";
  }

  private static List<String> command(Path script, Path data) throws IOException {
    List<String> command = new ArrayList<>(List.of(Benchmark.MRAWK));
    Stream.of(note(script, "options").replace("'", "").split(" "))
        .filter(word -> !word.isEmpty())
        .forEach(command::add);
    command.addAll(List.of("-v", "OFS=\t", "-f", script.toString()));
    command.add(data.resolve(note(script, "input")).toString());
    return command;
  }

  private static String query(Path script, Path data, Path output) throws IOException {
    return "copy ("
        + note(script, "sql").replace("{input}", quoted(data.resolve(note(script, "input"))))
        + ") to "
        + quoted(output)
        + " (delimiter '\t', header false, quote '')";
  }

  private static String quoted(Path file) {
    return "'" + file.toString().replace("'", "''") + "'";
  }

  /** The seconds that a statement takes in a new database. */
  private static double duckDb(String sql) throws IOException {
    try (Connection database = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = database.createStatement()) {
      long start = System.nanoTime();
      statement.execute(sql);
      return (double) (System.nanoTime() - start) / 1e9;
    } catch (SQLException e) {
      throw new IOException(e);
    }
  }

  /** awk prints six digits of a number that is not whole. */
  private static boolean agree(List<String> theirs, List<String> sortedOurs) {
    String[] left = String.join("\t", theirs.stream().sorted().toList()).split("\t", -1);
    String[] right = String.join("\t", sortedOurs).split("\t", -1);
    return !theirs.isEmpty()
        && left.length == right.length
        && IntStream.range(0, left.length)
            .allMatch(i -> left[i].equals(right[i]) || isNear(left[i], right[i]));
  }

  private static boolean isNear(String left, String right) {
    return (left + right).matches("[-+e\\d.]+")
        && Math.abs(Double.parseDouble(left) - Double.parseDouble(right))
            <= 1e-5 * Math.abs(Double.parseDouble(left));
  }
}
