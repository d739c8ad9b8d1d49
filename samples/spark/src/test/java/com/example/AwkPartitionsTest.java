package com.example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.Locale;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

class AwkPartitionsTest {
  private static final List<String> SCRIPTS =
      List.of(
          "$3 > 500",
          "{ print $2, $3 * 2 }",
          "{ sum[$2] += $3 } END { for (key in sum) print key, sum[key] }");

  private static JavaSparkContext spark;

  @BeforeAll
  static void startSpark() {
    spark =
        new JavaSparkContext(
            new SparkConf()
                .setMaster("local[2]")
                .setAppName("awk")
                .set("spark.ui.enabled", "false")
                .set("spark.driver.host", "localhost")
                .set("spark.log.level", "WARN"));
  }

  @AfterAll
  static void stopSpark() {
    spark.close();
  }

  private static JavaRDD<String> sales(int thousands) {
    return spark
        .parallelize(IntStream.range(0, thousands).boxed().toList(), 4)
        .flatMap(n -> IntStream.range(1000 * n, 1000 * n + 1000).mapToObj(i -> row(i)).iterator());
  }

  private static String row(int i) {
    return "2025-03-" + (10 + i % 19) + " r" + i % 50 + " " + i * 7L % 1000 + " item-" + i;
  }

  @Test
  void givesWhatPipeGives() {
    for (String script : SCRIPTS) {
      assertEquals(
          sales(8).pipe(List.of("mawk", script)).collect().stream().sorted().toList(),
          sales(8).mapPartitions(new AwkPartitions(script)).collect().stream().sorted().toList());
    }
  }

  @Test
  void anActionMayStopEarly() {
    assertEquals(List.of("r0"), sales(8).mapPartitions(new AwkPartitions("{ print $2 }")).take(1));
  }

  /** Prints wall seconds, the best of five alternating runs. Only the counts are checked. */
  @Test
  @EnabledIfSystemProperty(named = "benchmark", matches = "true")
  void benchmark() {
    JavaRDD<String> lines = sales(8000).cache();
    lines.count();
    for (String script : SCRIPTS) {
      long expected = lines.pipe(List.of("mawk", script)).count();
      double pipe = Double.MAX_VALUE;
      double ours = Double.MAX_VALUE;
      for (int run = 0; run < 5; run++) {
        pipe = Math.min(pipe, seconds(lines.pipe(List.of("mawk", script))::count, expected));
        ours =
            Math.min(
                ours, seconds(lines.mapPartitions(new AwkPartitions(script))::count, expected));
      }
      System.out.printf(
          Locale.ROOT, "| `%s` | %.2f | %.2f | %.1fx |%n", script, pipe, ours, pipe / ours);
    }
  }

  private static double seconds(LongSupplier count, long expected) {
    long start = System.nanoTime();
    assertEquals(expected, count.getAsLong());
    return (System.nanoTime() - start) / 1e9;
  }
}
