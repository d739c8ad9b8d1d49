package io.mrawk.check;

import io.mrawk.syntax.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * One line of a script's standard output, without its newline, and the statement that prints it.
 */
record Line(Statement.Print print, Template text) {
  /** The lines whose shape is known. Empty if the script builds any line from several prints. */
  static List<Line> printedBy(Subject subject) {
    List<Line> lines = new ArrayList<>();
    for (Statement.Print print : subject.output(subject.nodes)) {
      Optional<Template> printed = subject.texts.printed(print);
      if (printed.map(text -> !text.text().endsWith("\n")).orElse(print.formatted())) {
        return List.of();
      }
      printed.stream()
          .flatMap(text -> text.split("\n").stream())
          .filter(line -> !line.text().isEmpty() && !line.text().startsWith("reporter:"))
          .forEach(line -> lines.add(new Line(print, line)));
    }
    return lines;
  }
}
