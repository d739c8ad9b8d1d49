package io.mrawk.syntax;

import org.jspecify.annotations.Nullable;

/** A pattern and its action. Only a main rule has patterns, and only it may lack an action. */
public record Rule(
    Span span,
    Kind kind,
    @Nullable Expression pattern,
    @Nullable Expression rangeEnd,
    Statement.@Nullable Block action) {

  /** When a rule runs. */
  public enum Kind {
    BEGIN,
    BEGINFILE,
    MAIN,
    ENDFILE,
    END
  }
}
