package io.mrawk.check;

import static io.mrawk.check.Json.object;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrawk.syntax.Problem;
import io.mrawk.syntax.Span;
import java.net.URLEncoder;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The forms in which {@code mrawk check} prints its findings. Columns count characters. */
public enum ReportFormat {
  TEXT,
  JSON,
  SARIF;

  public static Optional<ReportFormat> named(String word) {
    return Stream.of(values()).filter(format -> format.name().equalsIgnoreCase(word)).findFirst();
  }

  /** The whole report, in which each line ends with a newline. */
  public String render(List<Problem> problems) {
    return switch (this) {
      case TEXT ->
          problems.stream().map(each -> each.render() + "\n").collect(Collectors.joining());
      case JSON -> Json.write(problems.stream().map(ReportFormat::plain).toList()) + "\n";
      case SARIF -> Json.write(sarif(problems)) + "\n";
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
        "severity", problem.severity().word(),
        "code", problem.code(),
        "message", problem.message(),
        "help", problem.help());
  }

  private static Object sarif(List<Problem> problems) {
    List<Object> rules =
        problems.stream().map(Problem::code).distinct().map(ReportFormat::rule).toList();
    Object run =
        object(
            "tool", object("driver", object("name", "mrawk", "rules", rules)),
            "columnKind", "unicodeCodePoints",
            "results", problems.stream().map(ReportFormat::result).toList());
    return object(
        "$schema", "https://json.schemastore.org/sarif-2.1.0.json",
        "version", "2.1.0",
        "runs", List.of(run));
  }

  private static Object rule(String code) {
    String page = RulePages.page(code).orElseThrow();
    return object(
        "id", code,
        "shortDescription", object("text", RulePages.title(code)),
        "help", object("text", page, "markdown", page));
  }

  private static Object result(Problem problem) {
    Span span = problem.span();
    Object region =
        object(
            "startLine", span.line(),
            "startColumn", span.column(),
            "endLine", span.source().lineAt(span.end()),
            "endColumn", span.source().columnAt(span.end()));
    Object place =
        object("artifactLocation", object("uri", uri(span.source().name())), "region", region);
    String help = problem.help() == null ? "" : "\nhelp: " + problem.help();
    return object(
        "ruleId", problem.code(),
        "level", problem.severity().word(),
        "message", object("text", problem.message() + help),
        "locations", List.of(object("physicalLocation", place)));
  }

  private static String uri(String name) {
    String path = URLEncoder.encode(name, UTF_8).replace("+", "%20").replace("%2F", "/");
    return name.startsWith("/") ? "file://" + path : path;
  }
}
