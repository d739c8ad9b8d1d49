package io.mrawk.check.report;

import static io.mrawk.check.report.Json.object;

import io.mrawk.syntax.Problem;
import io.mrawk.syntax.Span;
import java.util.List;
import java.util.stream.Collectors;

/** The forms in which {@code mrawk check} prints its findings. Columns count characters. */
public enum ReportFormat {
  TEXT,
  JSON,
  SARIF;

  /**
   * The whole report, in which each line ends with a newline.
   *
   * @param failures what kept the check from being complete, which only SARIF has a place for
   */
  public String render(List<Problem> problems, List<String> failures) {
    return switch (this) {
      case TEXT ->
          problems.stream().map(each -> each.render() + "\n").collect(Collectors.joining());
      case JSON -> Json.write(problems.stream().map(ReportFormat::plain).toList()) + "\n";
      case SARIF -> Json.write(Sarif.log(problems, failures)) + "\n";
    };
  }

  private static Object plain(Problem problem) {
    Span span = problem.span();
    return object(
        "file", span.source().name(),
        "line", span.line(),
        "column", span.column(),
        "endLine", span.source().lineAt(span.end()),
        "endColumn", span.source().columnAt(span.end()),
        "severity", problem.severity(),
        "code", problem.code(),
        "message", problem.message(),
        "help", problem.help());
  }
}
