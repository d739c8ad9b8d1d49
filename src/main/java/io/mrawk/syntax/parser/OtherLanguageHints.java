package io.mrawk.syntax.parser;

import io.mrawk.syntax.SourceFile;
import io.mrawk.syntax.Span;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Recognises a syntax error that is a habit from C, Perl or the shell, and gives awk's way. */
final class OtherLanguageHints {
  /** How far from the error a habit can start. This keeps a long line's search short. */
  private static final int REACH = 200;

  private record Habit(Pattern form, String help) {
    Habit(String form, String help) {
      this(Pattern.compile(form), help);
    }
  }

  private static final List<Habit> ALL =
      List.of(
          new Habit(
              "\\b[gmn]?awk\\b[^']*'",
              "a script holds only the program, with no 'awk' or shell quotes around it"),
          new Habit("//|/\\*.*\\*/\\s*\\S", "a comment starts with '#'"),
          new Habit("\\b(elif|elsif|elseif)\\b.*\\{", "write 'else if'"),
          new Habit(
              "\\b(if|while|for)\\s+[^\\s(]",
              "put what follows 'if', 'while' or 'for' in parentheses"),
          new Habit(
              "\\b(int|float|double|char|var|let|my|local)\\s+[A-Za-z_]",
              "variables are not declared; a function's locals are its extra parameters"),
          new Habit("\\b(and|or)\\s+[^\\s(]|[^&>]&", "join conditions with && or ||"),
          new Habit(">&2", "write > \"/dev/stderr\""),
          new Habit("=~", "to match, write ~"),
          new Habit("[=!]==|<>|=>|=<", "the comparisons are ==, !=, <, <=, > and >="),
          new Habit("\\$\\{", "a field is $1 or $(expression), and a variable takes no $"),
          new Habit("\\s\\.[\\s=]", "to join strings, write them side by side"),
          new Habit("=\\s*[\\[{]", "an array needs no creating: assign its elements, or use split"),
          new Habit("`", "to read a command's output, write \"command\" | getline"));

  private OtherLanguageHints() {}

  /** The advice for a habit that is in the error's line and reaches its place, if there is one. */
  static @Nullable String helpAt(Span error) {
    SourceFile source = error.source();
    int from = Math.max(source.lineStart(error.line()), error.start() - REACH);
    int to = Math.min(source.text().length(), error.start() + REACH);
    int at = new Span(source, from, error.start()).text().length();
    String line = new Span(source, from, to).text().split("\n", 2)[0];
    for (Habit habit : ALL) {
      Matcher matcher = habit.form.matcher(line);
      if (matcher.results().anyMatch(found -> found.start() <= at && at < found.end())) {
        return habit.help;
      }
    }
    return null;
  }
}
