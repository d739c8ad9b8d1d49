package io.mrawk.syntax.parser;

import io.mrawk.syntax.ErrorCodes;
import io.mrawk.syntax.Parsed;
import io.mrawk.syntax.Problem;
import io.mrawk.syntax.Span;
import io.mrawk.text.Language;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a parse collects beside the tree. */
final class ParseNotes {
  /** A file that is no script at all would otherwise give an error for each line. */
  private static final int MOST_PROBLEMS = 100;

  final List<Problem> problems = new ArrayList<>();
  final List<Span> comments = new ArrayList<>();
  final List<Parsed.Extension> extensions = new ArrayList<>();
  final Language language;

  /** Whether gawk's words and syntax are off. */
  final boolean posix;

  ParseNotes(Language language) {
    this.language = language;
    posix = language != Language.GAWK;
  }

  void add(Problem problem) {
    if (problems.size() < MOST_PROBLEMS) {
      problems.add(problem);
    }
  }

  void syntaxError(Span span, String message, @Nullable String help) {
    add(Problem.error(span, ErrorCodes.SYNTAX, message, help));
  }

  /** Notes something that gawk would run, and mrawk leaves out. */
  void unsupported(Span span, String message, String help) {
    add(Problem.error(span, ErrorCodes.UNSUPPORTED, message, help));
  }

  void extension(Span span, String phrase) {
    Parsed.Extension extension = new Parsed.Extension(span, phrase);
    extensions.add(extension);
    if (language == Language.POSIX) {
      add(extension.asProblem());
    }
  }
}
