package io.mrawk.lsp;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrawk.function.Builtin;
import io.mrawk.function.Help;
import io.mrawk.function.Origin;
import io.mrawk.syntax.Script;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** A line about each of awk's own words: functions from their table, the rest from glossary.txt. */
final class Glossary {
  record Entry(String word, String usage, String meaning) {}

  private static final List<Entry> ENTRIES = load();

  private Glossary() {}

  /** The words that mean something in a script. Those of an extension do once it is loaded. */
  static List<Entry> entries(Script script) {
    Stream<Entry> words =
        ENTRIES.stream().filter(each -> script.loads(each.word()) || !needsExtension(each.word()));
    Stream<Entry> functions =
        Stream.of(Builtin.values()).filter(script::has).map(Glossary::describe);
    return Stream.concat(words, functions).toList();
  }

  private static boolean needsExtension(String variable) {
    return Stream.of(Origin.values()).anyMatch(origin -> origin.variables().contains(variable));
  }

  private static Entry describe(Builtin function) {
    String source =
        switch (function.origin) {
          case POSIX -> "";
          case GAWK_AND_MAWK -> " (gawk)";
          case UNRESERVED -> " (mrawk)";
          default -> " (" + function.origin.word() + ")";
        };
    try {
      Help help = Builtin.class.getField(function.name()).getDeclaredAnnotation(Help.class);
      return new Entry(function.word(), function.usage, help.value() + source);
    } catch (NoSuchFieldException e) {
      throw new IllegalStateException(e);
    }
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
