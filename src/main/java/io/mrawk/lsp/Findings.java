package io.mrawk.lsp;

import io.mrawk.check.input.Directives;
import io.mrawk.check.report.RuleFaults;
import io.mrawk.syntax.Excerpt;
import io.mrawk.syntax.Fix;
import io.mrawk.syntax.Problem;
import io.mrawk.syntax.SourceFile;
import io.mrawk.syntax.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionKind;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.DiagnosticSeverity;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.lsp4j.jsonrpc.messages.Either;

/** The checker's problems as diagnostics and quick fixes. */
final class Findings {
  /** The command that carries a fix, as its one argument, to an editor without code actions. */
  static final String APPLY_FIX = "mrawk.applyFix";

  private Findings() {}

  static List<Diagnostic> diagnostics(Document document) {
    return document.problems.stream().map(problem -> diagnostic(document, problem)).toList();
  }

  /** An error in an included file is shown at the top of the one that includes it. */
  private static Diagnostic diagnostic(Document document, Problem problem) {
    boolean here = document.holds(problem.span());
    String message = here ? problem.message() : "in an included file: " + problem.headline();
    return new Diagnostic(
        Positions.range(here ? problem.span() : new Span(document.source, 0, 0)),
        problem.help() == null ? message : message + "\nhelp: " + problem.help(),
        problem.isError() ? DiagnosticSeverity.Error : DiagnosticSeverity.Warning,
        "mrawk",
        problem.code());
  }

  /** The repairs for the problems on the lines of a range, and a way to silence each warning. */
  static List<Either<Command, CodeAction>> quickFixes(
      Document document, Range range, ClientFeatures features) {
    List<Either<Command, CodeAction>> fixes = new ArrayList<>();
    for (Problem problem : document.problems) {
      Range place = Positions.range(problem.span());
      if (document.holds(problem.span())
          && place.getStart().getLine() <= range.getEnd().getLine()
          && place.getEnd().getLine() >= range.getStart().getLine()
          && (features.codeActionLiterals() || features.fixesByCommand())) {
        Fix fix = problem.fix();
        if (fix != null) {
          fixes.add(offer(document, problem, title(fix), fix, features));
        }
        if (!problem.isError() && !RuleFaults.isFault(problem)) {
          String title = "Silence " + problem.code() + " on this line";
          fixes.add(offer(document, problem, title, silence(problem), features));
        }
      }
    }
    return fixes;
  }

  private static String title(Fix fix) {
    String replacement = Excerpt.quote(fix.replacement().strip());
    return fix.span().start() == fix.span().end()
        ? "Insert " + replacement
        : "Change " + Excerpt.quote(fix.span().text().strip()) + " to " + replacement;
  }

  /** The comment goes above the statement's first line, as a continued line can hold none. */
  private static Fix silence(Problem problem) {
    SourceFile source = problem.span().source();
    int line = Directives.firstLine(source, problem.span().line());
    String text = source.line(line).toString();
    String indent = text.substring(0, text.length() - text.stripLeading().length());
    int start = source.lineStart(line);
    boolean crlf =
        line < source.lineCount()
            && source.lineStart(line + 1) - start == source.line(line).length() + 2;
    return new Fix(
        new Span(source, start, start),
        indent + "# mrawk: ignore " + problem.code() + (crlf ? "\r\n" : "\n"));
  }

  private static Either<Command, CodeAction> offer(
      Document document, Problem problem, String title, Fix fix, ClientFeatures features) {
    TextEdit change = new TextEdit(Positions.range(fix.span()), fix.replacement());
    WorkspaceEdit edit = new WorkspaceEdit(Map.of(document.uri, List.of(change)));
    if (features.fixesByCommand()) {
      return Either.forLeft(new Command(title, APPLY_FIX, List.of(edit)));
    }
    CodeAction action = new CodeAction(title);
    action.setKind(CodeActionKind.QuickFix);
    action.setDiagnostics(List.of(diagnostic(document, problem)));
    action.setEdit(edit);
    boolean isPreferred = features.preferredActions() && fix.equals(problem.fix());
    action.setIsPreferred(isPreferred ? Boolean.TRUE : null);
    return Either.forRight(action);
  }
}
