package io.mrawk.check.analysis;

import io.mrawk.syntax.Expression;
import io.mrawk.syntax.Expression.Field;
import io.mrawk.syntax.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * One line of a script's standard output, without its newline, and the statement that prints it.
 */
public record PrintedLine(Statement.Print print, TextTemplate text) {
  /** The lines whose shape is known. Empty if the script builds any line from several prints. */
  public static List<PrintedLine> printedBy(CheckedScript subject) {
    List<PrintedLine> lines = new ArrayList<>();
    for (Statement.Print print : subject.output()) {
      List<TextTemplate> printed = subject.texts.printed(print);
      if (printed.isEmpty()
          ? print.formatted()
          : printed.stream().anyMatch(text -> !text.text().endsWith("\n"))) {
        return List.of();
      }
      printed.stream()
          .flatMap(text -> text.split("\n").stream())
          .filter(line -> !line.text().isEmpty() && !line.text().startsWith("reporter:"))
          .forEach(line -> lines.add(new PrintedLine(print, line)));
    }
    return lines;
  }

  /**
   * An assignment to a field that joins the record with spaces, in a script that prints records.
   */
  public static Optional<Expression.Assignment> respacedBy(CheckedScript subject) {
    boolean printsRecord =
        subject.script.rules().stream().anyMatch(rule -> rule.action() == null)
            || subject.output().stream()
                .map(Statement.Print::arguments)
                .anyMatch(all -> all.isEmpty() || all.get(0).fieldNumber() == 0);
    return printsRecord && subject.texts.globalIs("OFS", " ")
        ? subject
            .find(Expression.Assignment.class)
            .filter(each -> each.target() instanceof Field && each.target().fieldNumber() != 0)
            .findFirst()
        : Optional.empty();
  }
}
