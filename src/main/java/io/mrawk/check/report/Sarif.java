package io.mrawk.check.report;

import static io.mrawk.check.report.Json.object;

import io.mrawk.syntax.Problem;
import io.mrawk.syntax.SourceFile;
import io.mrawk.syntax.Span;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A report in SARIF 2.1.0, with every property that GitHub's code scanning requires. */
final class Sarif {
  private static final String SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json";
  private static final String ROOT = "%SRCROOT%";

  private final List<String> codes = new ArrayList<>(RulePages.codes());
  private final URI workingDirectory = fileUri(".");
  private final Map<SourceFile, List<String>> fingerprints = new HashMap<>();

  private Sarif() {}

  static Object log(List<Problem> problems, List<String> failures) {
    Object runs = List.of(new Sarif().run(problems, failures));
    return object("$schema", SCHEMA, "version", "2.1.0", "runs", runs);
  }

  private Object run(List<Problem> problems, List<String> failures) {
    String version = Sarif.class.getPackage().getImplementationVersion();
    Object rules = codes.stream().map(Sarif::rule).toList();
    Object notes =
        failures.stream().map(each -> object("level", "error", "message", message(each))).toList();
    Object invocation =
        object("executionSuccessful", failures.isEmpty(), "toolExecutionNotifications", notes);
    return object(
        "tool", object("driver", object("name", "mrawk", "version", version, "rules", rules)),
        "invocations", List.of(invocation),
        "originalUriBaseIds", object(ROOT, object("uri", workingDirectory.toASCIIString())),
        "columnKind", "unicodeCodePoints",
        "results", problems.stream().map(this::result).toList());
  }

  private static Object rule(String code) {
    String page = RulePages.page(code).orElseThrow();
    String[] paragraphs = page.split("\n\n", -1);
    return object(
        "id", code,
        "shortDescription", message(paragraphs[0].substring(code.length() + 2)),
        "fullDescription", message(withoutMarkdown(paragraphs[1].replace('\n', ' '))),
        "defaultConfiguration", object("level", code.startsWith("AWK1") ? "error" : "warning"),
        "help", object("text", plainText(withoutMarkdown(page)), "markdown", doubleBraces(page)));
  }

  private Object result(Problem problem) {
    Span span = problem.span();
    SourceFile source = span.source();
    Object region =
        object(
            "startLine", span.line(),
            "startColumn", span.column(),
            "endLine", source.lineAt(span.end()),
            "endColumn", source.columnAt(span.end()));
    Object place = object("artifactLocation", artifact(source.name()), "region", region);
    String help = problem.help() == null ? "" : "\nhelp: " + problem.help();
    String hash = fingerprints.computeIfAbsent(source, LineFingerprints::of).get(span.line() - 1);
    return object(
        "ruleId", problem.code(),
        "ruleIndex", codes.indexOf(problem.code()),
        "level", problem.severity(),
        "message", message(problem.message() + help),
        "locations", List.of(object("physicalLocation", place)),
        "partialFingerprints", object("primaryLocationLineHash", hash));
  }

  /** GitHub finds a file only by its own path from the repository's root. */
  private Object artifact(String name) {
    URI file = fileUri(name);
    String root = workingDirectory.toASCIIString();
    String whole = file.toASCIIString();
    // A colon in a relative reference would end a scheme.
    return whole.startsWith(root)
        ? object("uri", whole.substring(root.length()).replace(":", "%3A"), "uriBaseId", ROOT)
        : object("uri", whole);
  }

  private static URI fileUri(String name) {
    File file = new File(name);
    try {
      return file.getCanonicalFile().toPath().toUri();
    } catch (IOException unresolvable) {
      return file.toURI().normalize();
    }
  }

  private static Object message(String text) {
    return object("text", plainText(text));
  }

  private static String withoutMarkdown(String markdown) {
    return markdown.replaceAll("(?m)^```\\w*\n?", "").replace('`', '\'').strip();
  }

  /** Even in plain text, {@code [words](target)} would be a link. */
  private static String plainText(String text) {
    return doubleBraces(text.contains("](") ? text.replaceAll("[\\[\\]\\\\]", "\\\\$0") : text);
  }

  /** A single brace belongs to a placeholder. */
  private static String doubleBraces(String text) {
    return text.replace("{", "{{").replace("}", "}}");
  }
}
