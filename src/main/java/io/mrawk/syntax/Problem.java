package io.mrawk.syntax;

import org.jspecify.annotations.Nullable;

/**
 * Something wrong with a script: where, why, and how to repair it. An error means that it cannot
 * run.
 */
public record Problem(
    Span span,
    String code,
    boolean isError,
    String message,
    @Nullable String help,
    @Nullable Fix fix) {

  public static Problem error(Span span, String code, String message, @Nullable String help) {
    return new Problem(span, code, true, message, help, null);
  }

  public static Problem warning(Span span, String code, String message, @Nullable String help) {
    return new Problem(span, code, false, message, help, null);
  }

  public Problem withFix(Span where, String replacement) {
    return new Problem(span, code, isError, message, help, new Fix(where, replacement));
  }

  /** The word that messages use. */
  public String severity() {
    return isError ? "error" : "warning";
  }

  /** Whether gawk would run this, and mrawk leaves it out. */
  public boolean isUnsupported() {
    return code.equals(ErrorCodes.UNSUPPORTED);
  }

  /** The line that stands alone in a log. */
  public String headline() {
    return Excerpt.printable(span.place() + ": " + severity() + ": " + message + " [" + code + "]");
  }

  /** The headline, the script's line with a caret, and the help, with no newline at the end. */
  public String render() {
    String text = headline() + "\n" + Excerpt.of(span);
    return help == null ? text : text + "\n  help: " + Excerpt.printable(help);
  }
}
