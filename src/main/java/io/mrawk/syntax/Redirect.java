package io.mrawk.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where {@code print} writes or {@code getline} reads: a file's name or a command. */
public record Redirect(Kind kind, Expression name) {
  /** The operator: {@code <} or {@code >}, {@code >>}, {@code |}, {@code |&}. */
  public enum Kind {
    FILE,
    APPEND,
    PIPE,
    COPROCESS;

    public boolean isFile() {
      return this == FILE || this == APPEND;
    }
  }

  /** The name as a list, which is empty if there is no redirection. */
  static List<Expression> nameOf(@Nullable Redirect redirect) {
    return redirect == null ? List.of() : List.of(redirect.name());
  }
}
