package io.mrawk.lsp;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrawk.syntax.BundledExtension;
import io.mrawk.syntax.Script;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** A line about each of awk's own words, from glossary.txt. */
final class Glossary {
  record Entry(String word, String usage, String meaning) {}

  private static final List<Entry> ENTRIES = load();

  private Glossary() {}

  /** The words that mean something in a script. Those of an extension do once it is loaded. */
  static List<Entry> entries(Script script) {
    Script loadsAll = new Script(List.of(), List.of(), Set.of(BundledExtension.values()));
    return ENTRIES.stream()
        .filter(each -> script.loads(each.word()) || !loadsAll.loads(each.word()))
        .filter(
            each ->
                script.functions().stream().noneMatch(own -> own.name().text().equals(each.word())))
        .toList();
  }

  static Optional<Entry> entry(Script script, String word) {
    return entries(script).stream().filter(entry -> entry.word().equals(word)).findFirst();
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
