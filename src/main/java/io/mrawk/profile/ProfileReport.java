package io.mrawk.profile;

import io.mrawk.analysis.Sites;
import io.mrawk.syntax.Script;
import io.mrawk.syntax.SourceFile;
import io.mrawk.syntax.Span;
import io.mrawk.text.ExactText;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Lays a profile out as the script's text, with its numbers in the margin. */
final class ProfileReport {
  private static final String ROW = "%12s %12s %6s %5s  %s";
  private static final int ARRAYS_SHOWN = 10;

  /** A line, or one of several rules on a line. Its count is that of the first site in it. */
  private static final class Row {
    String count = "";
    String matches = "";
    long samples;
  }

  private final Profile profile;
  private final long allSamples;

  /** Each file's rows, by the offset at which they start. */
  private final Map<SourceFile, NavigableMap<Integer, Row>> files = new LinkedHashMap<>();

  private final StringBuilder text = new StringBuilder();

  ProfileReport(Profile profile) {
    this.profile = profile;
    allSamples = Arrays.stream(profile.samples).sum();
    Script script = profile.facts.parsed().script();
    script.rules().forEach(rule -> startRow(rule.span()));
    script.functions().forEach(function -> startRow(function.span()));
    for (int number = 0; number < profile.sites.size(); number++) {
      Sites.Site site = profile.sites.get(number);
      Row row = rowsOf(site.span().source()).floorEntry(site.span().start()).getValue();
      row.samples += profile.samples[number];
      if (site.kind() != Sites.Kind.CODE) {
        row.matches = Long.toString(profile.counts[number]);
      } else if (row.count.isEmpty()) {
        row.count = Long.toString(profile.counts[number]);
      }
    }
  }

  private NavigableMap<Integer, Row> rowsOf(SourceFile file) {
    return files.computeIfAbsent(file, ProfileReport::rowForEachLine);
  }

  private static NavigableMap<Integer, Row> rowForEachLine(SourceFile file) {
    NavigableMap<Integer, Row> rows = new TreeMap<>();
    for (int line = 1; line <= file.lineCount(); line++) {
      rows.put(file.lineStart(line), new Row());
    }
    return rows;
  }

  private void startRow(Span span) {
    SourceFile file = span.source();
    NavigableMap<Integer, Row> rows = rowsOf(file);
    if (!file.text().slice(file.lineStart(span.line()), span.start()).toString().isBlank()) {
      rows.put(span.start(), new Row());
    }
  }

  String text() {
    files.forEach(this::addFile);
    long outside = profile.samples[profile.sites.size()];
    addRow("", "", share(outside), "", "(reading records, and other work outside the script)");
    List<String> names = profile.facts.names().globals();
    List<Integer> largest =
        IntStream.range(0, names.size())
            .filter(slot -> profile.elements[slot] > 0)
            .boxed()
            .sorted(Comparator.comparingLong(slot -> -profile.elements[slot]))
            .limit(ARRAYS_SHOWN)
            .toList();
    text.append(largest.isEmpty() ? "" : "\n    elements  largest arrays\n");
    for (int slot : largest) {
      text.append("%12s  %s\n".formatted(profile.elements[slot], names.get(slot)));
    }
    return text.toString();
  }

  private void addFile(SourceFile file, NavigableMap<Integer, Row> rows) {
    addRow("count", "matched", "time", "line", file.name());
    int length = file.text().length();
    for (Map.Entry<Integer, Row> entry : rows.headMap(length).entrySet()) {
      int start = entry.getKey();
      int end = Objects.requireNonNullElse(rows.higherKey(start), length);
      Row row = entry.getValue();
      String time = row.count.isEmpty() ? "" : share(row.samples);
      String code = ExactText.decode(file.text().slice(start, end));
      addRow(row.count, row.matches, time, file.lineAt(start), code);
    }
    text.append('\n');
  }

  private String share(long samples) {
    return String.format(
        Locale.ROOT, "%.1f%%", 100.0 * (double) samples / (double) Math.max(allSamples, 1));
  }

  private void addRow(Object... columns) {
    text.append(ROW.formatted(columns).stripTrailing()).append('\n');
  }
}
