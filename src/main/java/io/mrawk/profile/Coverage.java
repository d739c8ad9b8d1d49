package io.mrawk.profile;

import io.mrawk.analysis.Sites;
import io.mrawk.host.Locator;
import io.mrawk.syntax.SourceFile;
import io.mrawk.syntax.Span;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The counts of many profiles, added up by file, to show the lines that none of the runs reached.
 */
public final class Coverage {
  /** Where a site is. A rule with no action has two at one offset. */
  private record Place(int line, int offset, Sites.Kind kind) {}

  private final Map<Path, Map<Place, Long>> files = new TreeMap<>();

  /** Leaves out the parts of the script that are no file, such as the text of a command line. */
  public void add(Profile profile, Locator scripts) {
    Map<String, Optional<Path>> located = new HashMap<>();
    for (int number = 0; number < profile.sites.size(); number++) {
      Sites.Site site = profile.sites.get(number);
      Span span = site.span();
      Optional<Path> file =
          located.computeIfAbsent(span.source().name(), name -> find(name, scripts));
      if (file.isPresent() && site.kind() != Sites.Kind.MATCH) {
        files
            .computeIfAbsent(file.get(), unused -> new LinkedHashMap<>())
            .merge(
                new Place(span.line(), span.start(), site.kind()),
                profile.counts[number],
                Long::sum);
      }
    }
  }

  private static Optional<Path> find(String name, Locator scripts) {
    try {
      return Optional.of(scripts.locate(name).toRealPath()).filter(Files::isRegularFile);
    } catch (IOException noFile) {
      return Optional.empty();
    }
  }

  /** A line has the count of its first site, or 0 if any site on it was never reached. */
  private static Map<Integer, Long> byLine(Map<Place, Long> counts) {
    Map<Integer, Long> lines = new TreeMap<>();
    counts.forEach(
        (place, count) ->
            lines.merge(place.line(), count, (first, later) -> later == 0 ? later : first));
    return lines;
  }

  /** Each line that never ran, and then the totals. Names are relative to a directory. */
  public String report(Path directory) throws IOException {
    StringBuilder text = new StringBuilder();
    int all = 0;
    int missed = 0;
    for (Map.Entry<Path, Map<Place, Long>> file : files.entrySet()) {
      Path name =
          file.getKey().startsWith(directory) ? directory.relativize(file.getKey()) : file.getKey();
      SourceFile source = new SourceFile(name.toString(), Files.readAllBytes(file.getKey()));
      for (Map.Entry<Integer, Long> line : byLine(file.getValue()).entrySet()) {
        all++;
        if (line.getValue() == 0) {
          missed++;
          String code = source.line(line.getKey()).toString().strip();
          text.append("%s:%s: not run: %s\n".formatted(name, line.getKey(), code));
        }
      }
    }
    return text + "coverage: %s of %s lines ran\n".formatted(all - missed, all);
  }

  /** The counts as an LCOV tracefile. */
  public String lcov() {
    StringBuilder text = new StringBuilder();
    files.forEach(
        (file, counts) -> {
          Map<Integer, Long> lines = byLine(counts);
          text.append("SF:").append(file).append('\n');
          lines.forEach((line, count) -> text.append("DA:%s,%s\n".formatted(line, count)));
          long reached = lines.values().stream().filter(count -> count > 0).count();
          text.append("LF:%s\nLH:%s\nend_of_record\n".formatted(lines.size(), reached));
        });
    return text.toString();
  }
}
