package io.mrawk.bench;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Writes the benchmarks' input, the same on every machine. */
public final class Data {
  private static final int VOCABULARY = 50_000;
  private static final List<String> AGENTS =
      List.of(
          "Firefox/131.0 (Linux)",
          "Chrome/130.0 (Windows) Safari/537.36",
          "Safari/18.0 (iPad)",
          "Wget/1.21");

  private final Random random = new Random(1);
  private final List<String> words = new ArrayList<>();

  private Data() {
    for (int i = 0; i < VOCABULARY; i++) {
      StringBuilder word = new StringBuilder();
      for (int left = 2 + random.nextInt(8); left > 0; left--) {
        word.append(
            i % 100 == 99 ? (char) ('а' + random.nextInt(32)) : (char) ('a' + random.nextInt(26)));
      }
      words.add(word.toString());
    }
  }

  /** Writes table.tsv, text.txt and access.log of about this size, unless they are there. */
  public static Path in(Path parent, int megabytes) throws IOException {
    Path directory = Files.createDirectories(parent.resolve("data-" + megabytes));
    if (!Files.exists(directory.resolve("complete"))) {
      Data data = new Data();
      write(directory.resolve("table.tsv"), megabytes, data::row);
      write(directory.resolve("text.txt"), megabytes, data::sentence);
      write(directory.resolve("access.log"), megabytes, data::request);
      Files.createFile(directory.resolve("complete"));
    }
    return directory;
  }

  private static void write(Path file, int megabytes, Supplier<String> lines) throws IOException {
    try (Writer out = Files.newBufferedWriter(file)) {
      for (long left = (long) megabytes << 20; left > 0; ) {
        String line = lines.get() + "\n";
        out.write(line);
        left -= line.length();
      }
    }
  }

  /** A word's frequency falls with its rank, as in prose. */
  private String word() {
    return words.get((int) Math.pow(VOCABULARY, random.nextDouble()) - 1);
  }

  private String twoDigits(int from, int to) {
    return Integer.toString(100 + random.nextInt(from, to + 1)).substring(1);
  }

  private String row() {
    return String.join(
        "\t",
        "user" + random.nextInt(2000),
        "city" + random.nextInt(50),
        Integer.toString(random.nextInt(1000)),
        random.nextInt(1000) + "." + twoDigits(0, 99),
        "2025-" + twoDigits(1, 12) + "-" + twoDigits(1, 28),
        word(),
        Long.toHexString(random.nextLong() >>> 16));
  }

  private String sentence() {
    return String.join(" ", Stream.generate(this::word).limit(random.nextInt(3, 18)).toList());
  }

  private String request() {
    String time =
        twoDigits(1, 28)
            + "/Mar/2025:"
            + twoDigits(0, 23)
            + ":"
            + twoDigits(0, 59)
            + ":"
            + twoDigits(0, 59);
    String path =
        "/" + word() + "/" + random.nextInt(50_000) + (random.nextBoolean() ? ".html" : ".css");
    return String.join(
        " ",
        "198.51.100." + random.nextInt(256),
        "- - [" + time + " +0100]",
        (random.nextInt(5) == 0 ? "\"POST " : "\"GET ") + path + " HTTP/2.0\"",
        random.nextInt(6) == 0 ? "404" : "200",
        Integer.toString(random.nextInt(60_000)),
        "\"-\" \"" + AGENTS.get(random.nextInt(AGENTS.size())) + "\"");
  }
}
