package io.mrawk.check.rule;

import io.mrawk.check.analysis.CheckedScript;
import io.mrawk.syntax.Problem;
import io.mrawk.syntax.Span;
import io.mrawk.syntax.SyntaxNode;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One kind of mistake. An instance checks one script. docs/checking.md says how to add a rule. */
@SuppressWarnings("NullAway.Init") // run sets the fields before check can read them.
public abstract class ScriptRule {
  protected CheckedScript subject;
  protected Consumer<Problem> report;

  public final void run(CheckedScript subject, Consumer<Problem> report) {
    this.subject = subject;
    this.report = report;
    check();
  }

  protected abstract void check();

  protected final void warn(SyntaxNode place, String code, String message, String help) {
    report.accept(Problem.warning(place.span(), code, message, help));
  }

  /** {@code repair} is the text that an editor can put in the place of {@code wrong}. */
  protected final void warn(
      SyntaxNode place, String code, String message, String help, Span wrong, String repair) {
    report.accept(Problem.warning(place.span(), code, message, help).withFix(wrong, repair));
  }

  protected final void error(SyntaxNode place, String code, String message, @Nullable String help) {
    report.accept(Problem.error(place.span(), code, message, help));
  }
}
