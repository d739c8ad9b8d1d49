package io.mrawk.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Writes the benchmarks' input, the same on every machine. */
public final class Data {
  private static final int VOCABULARY = 50_000;
  private static final int DISTINCT_MEGABYTES = 32;
  private static final int SAMPLES = 120;
  private static final String ORDER_COLUMNS =
      "id,day,customer,city,status,quantity,price,discount,note,product,account,currency\n";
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

  /**
   * Writes table.tsv, text.txt, access.log and variants.vcf of about this size, unless they are
   * there.
   */
  public static Path in(Path parent, int megabytes) throws IOException {
    Path directory = Files.createDirectories(parent.resolve("data-" + megabytes));
    if (!Files.exists(directory.resolve("complete"))) {
      Data data = new Data();
      write(directory.resolve("table.tsv"), megabytes, data::row);
      write(directory.resolve("text.txt"), megabytes, data::sentence);
      write(directory.resolve("access.log"), megabytes, data::request);
      write(directory.resolve("variants.vcf"), megabytes, data::variant);
      Files.createFile(directory.resolve("complete"));
    }
    return directory;
  }

  /** Writes orders.csv, events.jsonl and weather.txt of about this size. */
  static Path tablesIn(Path parent, int megabytes) throws IOException {
    Path directory = Files.createDirectories(parent.resolve("tables-" + megabytes));
    Data data = new Data();
    write(directory.resolve("orders.csv"), megabytes, ORDER_COLUMNS, data::order);
    write(directory.resolve("events.jsonl"), megabytes, "", data::event);
    write(directory.resolve("weather.txt"), megabytes, "", data::reading);
    return directory;
  }

  /** Only the first 32 MB are distinct. The file then repeats them, which keeps this quick. */
  private static void write(Path file, int megabytes, String head, Supplier<String> lines)
      throws IOException {
    Path unit = file.resolveSibling("unit");
    write(unit, Math.min(megabytes, DISTINCT_MEGABYTES), lines);
    try (FileOutputStream out = new FileOutputStream(file.toFile())) {
      out.write(head.getBytes(UTF_8));
      for (int written = 0; written < megabytes; written += DISTINCT_MEGABYTES) {
        Files.copy(unit, out);
      }
      // Otherwise the kernel takes a core to write the file out while the first script is timed.
      out.getFD().sync();
    }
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

  private String oneOf(String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private String place(int count) {
    int number = random.nextInt(count);
    return words.get(number) + List.of("", " City", "-sur-Mer", "\u00e5").get(number % 4);
  }

  private String order() {
    return String.join(
        ",",
        Long.toString(random.nextLong() >>> 24),
        "2026-" + twoDigits(1, 12) + "-" + twoDigits(1, 28),
        '"' + word() + ", " + word() + '"',
        place(60),
        oneOf("new", "paid", "shipped", "returned"),
        Integer.toString(random.nextInt(1, 21)),
        random.nextInt(500) + "." + twoDigits(0, 99),
        "0." + twoDigits(0, 30),
        oneOf("%s", "%s", "\"%s \"\"x\"\"\"", "\"%s, ok\"")
            .replace(
                "%s",
                String.join(" ", Stream.generate(this::word).limit(random.nextInt(1, 7)).toList())),
        word(),
        Integer.toString(random.nextInt(100_000)),
        oneOf("EUR", "USD"));
  }

  private String event() {
    return String.format(
            Locale.ROOT,
            "{'ts':%d,'user':'u%d','event':'%s','page':{'path':'/%s','ref':'%s'},'tags':['%s','%s','%s'],'amount':%.2f}",
            1_700_000_000 + random.nextInt(10_000_000),
            random.nextInt(50_000),
            oneOf("view", "click", "buy"),
            word(),
            place(413),
            word(),
            word(),
            word(),
            random.nextDouble(100))
        .replace('\'', '"');
  }

  private String reading() {
    return place(413) + ";" + Math.round(random.nextGaussian(150, 100)) / 10.0;
  }

  /** A row of a VCF file, with a column for each sample. */
  private String variant() {
    StringBuilder row =
        new StringBuilder(
            String.format(
                Locale.ROOT,
                "chr%d\t%d\t.\t%s\t%s\t%.1f\t%s\tAF=%.4f;DP=%d;ANN=G|%s|%s\tGT:AD:DP",
                random.nextInt(1, 23),
                random.nextInt(200_000_000),
                oneOf("A", "C", "AT"),
                oneOf("G", "T"),
                random.nextDouble(900),
                oneOf("PASS", "PASS", "PASS", "LowQual"),
                random.nextDouble(0.2),
                random.nextInt(5000),
                oneOf("missense", "intron", "synonymous"),
                word()));
    for (int sample = 0; sample < SAMPLES; sample++) {
      row.append('\t').append(oneOf("0/0", "0/0", "0/0", "0/0", "0/1", "1/1", "./."));
      row.append(':').append(random.nextInt(30)).append(',').append(random.nextInt(30));
      row.append(':').append(random.nextInt(60));
    }
    return row.toString();
  }
}
