package io.mrawk.lsp;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** A line about each of awk's own words, from glossary.txt. */
final class Glossary {
  record Entry(String word, String usage, String meaning) {}

  private static final List<Entry> ENTRIES = load();

  private Glossary() {}

  static List<Entry> entries() {
    return ENTRIES;
  }

  static Optional<Entry> entry(String word) {
    return ENTRIES.stream().filter(entry -> entry.word().equals(word)).findFirst();
  }

  /** Each line is a usage that starts with the word, then " -- " and the meaning. */
  private static List<Entry> load() {
    try (InputStream in =
        Objects.requireNonNull(Glossary.class.getResourceAsStream("glossary.txt"))) {
      return new String(in.readAllBytes(), UTF_8)
          .lines()
          .map(line -> line.split(" -- ", 2))
          .map(parts -> new Entry(parts[0].replaceFirst("\\W.*", ""), parts[0], parts[1]))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
