package io.mrawk.check.report;

import io.mrawk.syntax.Excerpt;
import io.mrawk.syntax.Problem;
import io.mrawk.syntax.SourceFile;
import io.mrawk.syntax.Span;
import java.util.function.Consumer;

/** Turns a failure of the checker's own code into a warning, so that the other rules still run. */
public final class RuleFaults {
  private static final String CODE = "AWK9001";
  private static final int LONGEST_REASON = 200;

  private final Span place;
  private final Consumer<Problem> report;

  public RuleFaults(SourceFile checked, Consumer<Problem> report) {
    this.place = new Span(checked, 0, 0);
    this.report = report;
  }

  public static boolean isFault(Problem problem) {
    return problem.code().equals(CODE);
  }

  /** A problem as a log shows it. A fault takes one line, since no line of the script is wrong. */
  public static String render(Problem problem) {
    return isFault(problem) ? problem.headline() : problem.render();
  }

  public void run(String rule, Runnable work) {
    try {
      work.run();
    } catch (RuntimeException | Error e) {
      report.accept(Problem.warning(place, CODE, describe(rule, e), null));
    }
  }

  public static String describe(String rule, Throwable failure) {
    String reason =
        failure instanceof OutOfMemoryError
            ? "out of memory; give Java more with -Xmx"
            : failure.toString().replaceFirst("(?s)\\R.*", "");
    return "findings may be missing, as the checker failed in %s: %s"
        .formatted(
            rule,
            Excerpt.printable(reason.substring(0, Math.min(reason.length(), LONGEST_REASON))));
  }
}
