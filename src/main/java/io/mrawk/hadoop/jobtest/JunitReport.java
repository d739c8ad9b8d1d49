package io.mrawk.hadoop.jobtest;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The results in the XML that build servers read. */
final class JunitReport {
  private JunitReport() {}

  static void write(List<TestResult> results, Path file) throws IOException {
    StringBuilder xml = new StringBuilder("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    xml.append(
        fill(
            "<testsuite name=\"mrawk\" tests=\"%s\" failures=\"%s\" errors=\"0\" skipped=\"0\" time=\"%s\">\n",
            results.size(),
            results.stream().filter(result -> !result.passed()).count(),
            results.stream().mapToDouble(TestResult::seconds).sum()));
    for (TestResult result : results) {
      xml.append(
          fill(
              "  <testcase classname=\"mrawk\" name=\"%s\" time=\"%s\">\n",
              result.name(), result.seconds()));
      if (!result.passed()) {
        xml.append(
            fill(
                "    <failure message=\"%s\">%s</failure>\n    <system-err>%s</system-err>\n",
                result.faults().get(0), String.join("\n", result.faults()), result.log()));
      }
      xml.append("  </testcase>\n");
    }
    TestFiles.write(file, xml + "</testsuite>\n");
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation's library is not a dependency.
  private static String fill(String template, Object... values) {
    return template.formatted(Stream.of(values).map(JunitReport::escaped).toArray());
  }

  /** XML forbids most control characters, even as references. */
  private static String escaped(Object value) {
    String text =
        value instanceof Double time ? String.format(Locale.ROOT, "%.3f", time) : value.toString();
    StringBuilder xml = new StringBuilder();
    for (int c : text.codePoints().toArray()) {
      if ("<>&\"\r".indexOf(c) >= 0) {
        xml.append("&#").append(c).append(';');
      } else if (c < ' ' && c != '\t' && c != '\n') {
        xml.append("\\%03o".formatted(c));
      } else {
        boolean isIllegal =
            c == 0xFFFE || c == 0xFFFF || Character.getType(c) == Character.SURROGATE;
        xml.appendCodePoint(isIllegal ? '\uFFFD' : c);
      }
    }
    return xml.toString();
  }
}
