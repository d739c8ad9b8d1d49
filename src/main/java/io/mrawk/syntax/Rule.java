package io.mrawk.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A pattern and its action. Only a main rule has patterns, and only it may lack an action. */
public record Rule(
    Span span,
    Kind kind,
    @Nullable Expression pattern,
    @Nullable Expression rangeEnd,
    Statement.@Nullable Block action)
    implements SyntaxNode {
  @Override
  public List<SyntaxNode> parts() {
    return Tree.present(pattern, rangeEnd, action);
  }

  /** Its action, or the {@code print} that a missing one stands for. */
  public Statement body() {
    return action != null ? action : new Statement.Print(span, false, List.of(), null);
  }

  /** When a rule runs. */
  public enum Kind {
    BEGIN,
    BEGINFILE,
    MAIN,
    ENDFILE,
    END
  }
}
