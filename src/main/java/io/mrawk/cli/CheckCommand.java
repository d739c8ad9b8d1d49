package io.mrawk.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrawk.check.Checker;
import io.mrawk.check.JobChecker;
import io.mrawk.check.Project;
import io.mrawk.check.input.CheckOptions;
import io.mrawk.check.input.ScriptsOnDisk;
import io.mrawk.check.report.ReportFormat;
import io.mrawk.check.report.RuleFaults;
import io.mrawk.check.report.RulePages;
import io.mrawk.job.Phase;
import io.mrawk.run.CommandLine;
import io.mrawk.run.Failure;
import io.mrawk.syntax.Excerpt;
import io.mrawk.syntax.Problem;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code mrawk check}: reads its options, runs the checker and prints what it finds. */
public final class CheckCommand {
  private static final int FINDINGS = 1;
  private static final int TROUBLE = 2;
  private static final String HELP =
      """
      Usage: mrawk check [OPTIONS] FILES_OR_DIRECTORIES
             mrawk check [OPTIONS] --job STREAMING_ARGUMENTS
             mrawk check --explain CODE

      Finds mistakes in awk scripts and Hadoop Streaming jobs without running them.

        --csv              check for input that is CSV
        --header           check for input that has a header
        --jsonl            check for input that is JSON
        --fail-on-warning  exit with 1 on a warning, as on an error
        --format FORMAT    text (the default), json or sarif
        --ignore CODES     leave out these rules, as in AWK2002,AWK3009
        --posix            report gawk's extensions
        --role ROLE        check as a job's mapper, combiner or reducer
        --standalone       take each script and its includes as a whole program
        -v NAME=VALUE      a variable that the command line will set
      """;

  private final PrintStream out;
  private final PrintStream err;
  private final List<String> paths = new ArrayList<>();
  private final List<String> awkOptions = new ArrayList<>(List.of("-e", ""));
  private final Set<String> ignored = new HashSet<>();
  private final List<String> failures = new ArrayList<>();
  private ReportFormat format = ReportFormat.TEXT;
  private @Nullable Phase role;
  private boolean posix;
  private boolean standalone;
  private boolean failOnWarning;

  private CheckCommand(PrintStream out, PrintStream err) {
    this.out = out;
    this.err = err;
  }

  public static void main(String[] args) {
    System.exit(
        run(
            List.of(args),
            new PrintStream(System.out, true, UTF_8),
            new PrintStream(System.err, true, UTF_8)));
  }

  /** Gives the exit status. */
  public static int run(List<String> args, PrintStream out, PrintStream err) {
    CheckCommand command = new CheckCommand(out, err);
    int status = TROUBLE;
    try {
      status = command.run(new ArrayDeque<>(args));
    } catch (Failure e) {
      command.complain(e.reason + "; see mrawk check --help");
    } catch (OutOfMemoryError e) {
      command.complain("out of memory; give Java more, as with MRAWK_OPTS=-Xmx4g");
    }
    if (out.checkError()) {
      command.complain("cannot write the report");
    }
    return command.failures.isEmpty() ? status : TROUBLE;
  }

  private int run(Deque<String> words) {
    while (!words.isEmpty()) {
      String word = words.pop();
      if (word.matches("(?s)--[a-z]+=.*")) {
        words.push(word.substring(word.indexOf('=') + 1));
        word = word.substring(0, word.indexOf('='));
      }
      switch (word) {
        case "--help", "-h" -> {
          out.print(HELP);
          return 0;
        }
        case "--explain" -> {
          out.println(RulePages.page(code(value(word, words))).orElseThrow());
          return 0;
        }
        case "--job" -> {
          if (words.isEmpty() || !paths.isEmpty()) {
            throw Failure.usage("--job takes a job's arguments, and no files before it");
          }
          return report(JobChecker.check(List.copyOf(words), Path.of(""), options()));
        }
        default -> option(word, words);
      }
    }
    return report(checkFiles());
  }

  private void option(String word, Deque<String> words) {
    switch (word) {
      case "--posix" -> posix = true;
      case "--standalone" -> standalone = true;
      case "--csv", "-k", "--header", "--print-header", "--jsonl", "--json" -> awkOptions.add(word);
      case "--fail-on-warning" -> failOnWarning = true;
      case "--format" -> format = format(value(word, words));
      case "--role" ->
          role =
              Phase.withRole(value(word, words))
                  .orElseThrow(() -> Failure.usage("--role takes mapper, combiner or reducer"));
      case "--ignore" ->
          Stream.of(value(word, words).split(",")).map(CheckCommand::code).forEach(ignored::add);
      case "-v" -> awkOptions.addAll(List.of(word, value(word, words)));
      case "--" -> {
        paths.addAll(words);
        words.clear();
      }
      default -> {
        if (word.startsWith("-")) {
          throw Failure.usage("unknown option " + word);
        }
        paths.add(word);
      }
    }
  }

  private static String value(String option, Deque<String> words) {
    if (words.isEmpty()) {
      throw Failure.usage(option + " needs a value");
    }
    return words.pop();
  }

  private static ReportFormat format(String word) {
    if (!word.matches("(?i)text|json|sarif")) {
      throw Failure.usage("--format takes text, json or sarif");
    }
    return ReportFormat.valueOf(word.toUpperCase(Locale.ROOT));
  }

  private static String code(String word) {
    String code = word.toUpperCase(Locale.ROOT);
    if (!RulePages.codes().contains(code)) {
      throw Failure.usage("no rule has the code " + Excerpt.quote(word));
    }
    return code;
  }

  private CheckOptions options() {
    return new CheckOptions(posix, standalone, role, CommandLine.parse(awkOptions), ignored);
  }

  /** A file that cannot be read does not stop the others from being checked. */
  private List<Problem> checkFiles() {
    if (paths.isEmpty()) {
      throw Failure.usage("no file or directory was given");
    }
    List<Path> roots = new ArrayList<>();
    List<Path> scripts = new ArrayList<>();
    for (String path : paths) {
      List<Path> found = scriptsUnder(path);
      if (!found.isEmpty()) {
        roots.add(Path.of(path));
        scripts.addAll(found);
      }
    }
    Project project = new Project(roots);
    List<Problem> problems = new ArrayList<>();
    for (Path script : scripts) {
      try {
        problems.addAll(project.check(script, options()));
      } catch (IOException e) {
        complain(e.getMessage());
      }
    }
    return Checker.distinct(problems);
  }

  private List<Path> scriptsUnder(String path) {
    try {
      List<Path> scripts = ScriptsOnDisk.under(Path.of(path));
      if (scripts.isEmpty()) {
        complain("there are no .awk files under " + path);
      }
      return scripts;
    } catch (IOException | InvalidPathException e) {
      complain(e.getMessage());
      return List.of();
    }
  }

  /** A rule that failed leaves the check incomplete, as an unreadable file does. */
  private int report(List<Problem> found) {
    List<Problem> problems = new ArrayList<>();
    for (Problem each : found) {
      if (RuleFaults.isFault(each)) {
        complain("%s: %s [%s]".formatted(each.span().source().name(), each.message(), each.code()));
      } else {
        problems.add(each);
      }
    }
    out.print(format.render(problems, failures));
    return problems.stream().anyMatch(each -> each.isError() || failOnWarning) ? FINDINGS : 0;
  }

  private void complain(@Nullable String message) {
    err.println(Excerpt.printable("mrawk: error: " + message));
    failures.add(String.valueOf(message));
  }
}
