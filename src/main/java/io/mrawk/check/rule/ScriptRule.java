package io.mrawk.check.rule;

import io.mrawk.check.analysis.CheckedScript;
import io.mrawk.syntax.Problem;
import io.mrawk.syntax.Span;
import java.util.function.Consumer;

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

  protected final void warn(Span span, String code, String message, String help) {
    report.accept(Problem.warning(span, code, message, help));
  }

  protected final void error(Span span, String code, String message, String help) {
    report.accept(Problem.error(span, code, message, help));
  }
}
