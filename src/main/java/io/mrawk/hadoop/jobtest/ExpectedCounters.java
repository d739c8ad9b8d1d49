package io.mrawk.hadoop.jobtest;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrawk.job.VisibleText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.mapred.Counters;

/** A file of {@code GROUP/NAME=VALUE} lines, in the names that a job's summary shows. */
final class ExpectedCounters {
  static final String FILE = "expected-counters";

  private static final Pattern LINE = Pattern.compile("(.*/.*?)\\s*=\\s*(-?\\d{1,19})");

  /** Most of Hadoop's other counters depend on the machine, or on where spills fall. */
  private static final Set<String> STEADY =
      Set.of("MAP_INPUT_RECORDS", "MAP_OUTPUT_RECORDS", "REDUCE_OUTPUT_RECORDS");

  private ExpectedCounters() {}

  /** Writes the job's own counters, and Hadoop's counts of records. */
  static void write(Counters counters, Path file) throws IOException {
    StringBuilder text = new StringBuilder();
    byName(counters, (group, name) -> !isHadoops(group) || STEADY.contains(name))
        .forEach((name, value) -> text.append(name).append('=').append(value).append('\n'));
    Files.write(file, text.toString().getBytes(UTF_8));
  }

  private static boolean isHadoops(String group) {
    return group.startsWith("org.apache.hadoop.") || group.equals("Shuffle Errors");
  }

  /** A line for each listed counter that differs. One that the job never touched is zero. */
  static List<String> compare(Path file, Counters counters) throws IOException {
    Map<String, Long> values = byName(counters, (group, name) -> true);
    List<String> faults = new ArrayList<>();
    List<String> lines = TestFiles.lines(file);
    for (int i = 0; i < lines.size(); i++) {
      Matcher line = LINE.matcher(lines.get(i).trim());
      if (line.matches()) {
        String value = values.getOrDefault(line.group(1), 0L).toString();
        if (!value.equals(line.group(2))) {
          faults.add("counter %s is %s, not %s".formatted(line.group(1), value, line.group(2)));
        }
      } else if (!lines.get(i).isBlank()) {
        faults.add("%s:%d: write a counter as GROUP/NAME=NUMBER".formatted(file, i + 1));
      }
    }
    return faults;
  }

  private static Map<String, Long> byName(Counters counters, BiPredicate<String, String> wanted) {
    Map<String, Long> values = new TreeMap<>();
    for (Counters.Group group : counters) {
      for (Counters.Counter counter : group) {
        if (wanted.test(group.getName(), counter.getName())) {
          String name = group.getDisplayName() + "/" + counter.getDisplayName();
          values.merge(VisibleText.of(name.trim().getBytes(UTF_8)), counter.getValue(), Long::sum);
        }
      }
    }
    return values;
  }
}
