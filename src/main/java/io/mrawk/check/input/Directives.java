package io.mrawk.check.input;

import io.mrawk.check.report.RulePages;
import io.mrawk.job.Phase;
import io.mrawk.syntax.Excerpt;
import io.mrawk.syntax.Problem;
import io.mrawk.syntax.SourceFile;
import io.mrawk.syntax.Span;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a script's comments tell the checker. */
public final class Directives {
  private static final String CODE = "AWK2009";
  private static final Pattern DIRECTIVE = Pattern.compile("#\\s*mrawk:\\s*([\\w-]*)(.*)");
  private static final List<String> VERBS = List.of("ignore", "ignore-file", "role", "external");

  /** Line 0 stands for the whole file. */
  private record Silence(SourceFile source, int line, String code) {}

  public final Set<Phase> roles = new HashSet<>();
  public final List<Problem> mistakes = new ArrayList<>();

  /** The names that are declared to come from outside the script. */
  public final Set<String> external = new HashSet<>();

  private final Set<Silence> silences = new HashSet<>();

  public void read(List<Span> comments) {
    for (Span comment : comments) {
      Matcher directive = DIRECTIVE.matcher(comment.text());
      if (directive.find()) {
        String list = directive.group(2).replaceFirst("--.*", "").strip();
        read(comment, directive.group(1), List.of(list.split("[\\s,]+", -1)));
      }
    }
  }

  private void read(Span comment, String verb, List<String> words) {
    if (!VERBS.contains(verb)) {
      mistake(comment, verb, "an instruction", "write one of " + String.join(", ", VERBS));
      return;
    }
    for (String word : words) {
      if (verb.equals("external")) {
        external.add(word);
      } else if (verb.equals("role")) {
        Phase.withRole(word)
            .ifPresentOrElse(
                roles::add,
                () -> mistake(comment, word, "a role", "write mapper, combiner or reducer"));
      } else if (RulePages.codes().contains(word)) {
        silences.add(
            new Silence(comment.source(), verb.equals("ignore") ? target(comment) : 0, word));
      } else {
        mistake(
            comment, word, "a rule's code", "list codes such as AWK2001; a reason goes after '--'");
      }
    }
  }

  /** A comment on a line of its own speaks of the next line that is not a comment. */
  private static int target(Span comment) {
    SourceFile source = comment.source();
    int line = comment.line();
    while (line < source.lineCount() && source.line(line).toString().strip().startsWith("#")) {
      line++;
    }
    return firstLine(source, line);
  }

  private void mistake(Span comment, String word, String wanted, String help) {
    String message =
        word.isEmpty() ? "this comment lacks " + wanted : Excerpt.quote(word) + " is not " + wanted;
    mistakes.add(Problem.warning(comment, CODE, message, help));
  }

  public boolean silences(Problem problem) {
    Span span = problem.span();
    return silences.contains(new Silence(span.source(), 0, problem.code()))
        || silences.contains(
            new Silence(span.source(), firstLine(span.source(), span.line()), problem.code()));
  }

  /** Lines that are joined by backslashes count as one, since only the last can hold a comment. */
  public static int firstLine(SourceFile source, int line) {
    int first = line;
    while (first > 1 && source.line(first - 1).toString().endsWith("\\")) {
      first--;
    }
    return first;
  }
}
