package io.mrawk.syntax;

/** Where {@code print} writes or {@code getline} reads: a file's name or a command. */
public record Redirect(Kind kind, Expression name) {
  /** The operator: {@code <} or {@code >}, {@code >>}, {@code |}, {@code |&}. */
  public enum Kind {
    FILE,
    APPEND,
    PIPE,
    COPROCESS
  }
}
