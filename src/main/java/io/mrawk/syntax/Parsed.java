package io.mrawk.syntax;

import java.util.List;

/**
 * What the parser made of some sources. If there are problems, the script lacks the statements and
 * rules that hold them.
 *
 * @param comments each comment, from its {@code #} to the end of its line
 * @param extensions each piece of syntax that gawk has and POSIX lacks
 * @param given the sources that the parser was given
 * @param sources every file that was read, includes too
 */
public record Parsed(
    Script script,
    List<Problem> problems,
    List<Span> comments,
    List<Extension> extensions,
    List<SourceFile> given,
    List<SourceFile> sources) {

  public Parsed with(Script changed) {
    return new Parsed(changed, problems, comments, extensions, given, sources);
  }

  /** A use of gawk's dialect, with a phrase that names it. */
  public record Extension(Span span, String phrase) {
    public Problem asProblem() {
      return Problem.error(
          span,
          ErrorCodes.NOT_POSIX,
          phrase + " is a gawk extension",
          "write it in POSIX awk, or leave out --posix");
    }
  }
}
