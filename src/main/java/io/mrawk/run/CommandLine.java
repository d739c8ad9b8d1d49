package io.mrawk.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrawk.eval.CommandLineAssignment;
import io.mrawk.eval.Optimization;
import io.mrawk.host.Host;
import io.mrawk.host.Locator;
import io.mrawk.runtime.Option;
import io.mrawk.runtime.Options;
import io.mrawk.runtime.value.Value;
import io.mrawk.syntax.Escapes;
import io.mrawk.syntax.InPlaceLibrary;
import io.mrawk.syntax.Includes;
import io.mrawk.syntax.SourceFile;
import io.mrawk.text.ExactText;
import io.mrawk.text.Language;
import io.mrawk.text.Str;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The words that follow {@code awk} on a command line, as a value. */
public final class CommandLine {
  private static final String INLINE_NAME = "<command line>";

  /** Leave these as they are; each run gets a copy. */
  public final Options options;

  /** The options in order, for those that may be repeated. */
  private final List<OptionScanner.Given> given;

  private final List<Str> operands;
  private final List<Str> words;

  private CommandLine(
      Options options, List<OptionScanner.Given> given, List<Str> operands, List<Str> words) {
    this.options = options;
    this.given = given;
    this.operands = operands;
    this.words = words;
  }

  /** Throws a {@link Failure} if an option is wrong or there is no program. */
  public static CommandLine parse(List<String> words) {
    return parseBytes(words.stream().map(word -> word.getBytes(UTF_8)).toList());
  }

  /** As {@link #parse}, for words that need not be UTF-8. */
  public static CommandLine parseBytes(List<byte[]> words) {
    List<Str> texts = new ArrayList<>();
    for (byte[] word : words) {
      texts.add(new Str(word.clone()));
    }
    OptionScanner scanner = new OptionScanner(texts);
    CommandLine line =
        new CommandLine(
            new Options(), scanner.options, new ArrayList<>(scanner.remaining()), texts);
    try {
      line.setOptions();
    } catch (IllegalArgumentException e) {
      throw Failure.usage(String.valueOf(e.getMessage()));
    }
    if (!scanner.hasProgram && !line.has(Option.HELP) && !line.has(Option.VERSION)) {
      if (line.operands.isEmpty()) {
        throw Failure.usage("no program was given; see mrawk --help");
      }
      line.given.add(new OptionScanner.Given(Option.SOURCE, line.operands.remove(0)));
    }
    return line;
  }

  private void setOptions() {
    boolean isCsv = false;
    for (OptionScanner.Given each : given) {
      if (each.option() == Option.CSV) {
        isCsv = true;
      } else {
        options.set(each.option(), ExactText.decode(each.value()));
      }
    }
    String delimiter = csvDelimiter();
    if (isCsv) {
      options.set(Option.CSV, delimiter);
    }
    options.requireConsistent();
  }

  public boolean has(Option option) {
    return options.has(option);
  }

  /** What separates the fields under --csv: a comma, unless -F or -v gives FS. */
  public String csvDelimiter() {
    String delimiter = ",";
    for (CommandLineAssignment assignment : assignments()) {
      if (assignment.name().equals("FS")) {
        delimiter = ExactText.decode((Str) assignment.value().content());
      }
    }
    return delimiter;
  }

  public Language language() {
    if (has(Option.MAWK)) {
      return Language.MAWK;
    }
    return has(Option.POSIX) ? Language.POSIX : Language.GAWK;
  }

  private List<CommandLineAssignment> assignments() {
    List<CommandLineAssignment> assignments = new ArrayList<>();
    for (OptionScanner.Given each : given) {
      if (each.option() == Option.FIELD_SEPARATOR) {
        assignments.add(
            new CommandLineAssignment("FS", Value.of(Escapes.replace(each.value(), language()))));
      } else if (each.option() == Option.ASSIGN) {
        CommandLineAssignment assignment = CommandLineAssignment.parse(each.value(), language());
        if (assignment == null) {
          throw Failure.usage("-v needs name=value, not \"" + each.value() + "\"");
        }
        assignments.add(assignment);
      }
    }
    return assignments;
  }

  private @Nullable CommandLineAssignment assignmentIn(Str operand) {
    return has(Option.EXEC) ? null : CommandLineAssignment.parse(operand, language());
  }

  /** What -F, -v and the operands assign, with escapes replaced. The last value stands. */
  public Map<String, String> variables() {
    Map<String, String> variables = new LinkedHashMap<>();
    Stream.concat(assignments().stream(), operands.stream().map(this::assignmentIn))
        .filter(Objects::nonNull)
        .forEach(each -> variables.put(each.name(), each.value().content().toString()));
    return variables;
  }

  /** The names after -f, -E and -i, except {@code inplace}, which is no file. */
  public List<String> scriptFiles() {
    return given.stream()
        .filter(CommandLine::namesScriptFile)
        .map(each -> each.value().toString())
        .toList();
  }

  private static boolean namesScriptFile(OptionScanner.Given each) {
    return each.option() == Option.FILE
        || each.option() == Option.EXEC
        || (each.option() == Option.INCLUDE && !InPlaceLibrary.isNamed(each.value().toString()));
  }

  /** The files and assignments after the program. */
  public List<String> operands() {
    return operands.stream().map(Str::toString).toList();
  }

  /** The options and the program. */
  public List<String> wordsBeforeOperands() {
    return words.subList(0, words.size() - operands.size()).stream().map(Str::toString).toList();
  }

  /** The operands that do not read as assignments. */
  public List<String> fileOperands() {
    return operands.stream()
        .filter(word -> !word.isEmpty() && assignmentIn(word) == null)
        .map(Str::toString)
        .toList();
  }

  public boolean namesFiles() {
    return !fileOperands().isEmpty();
  }

  /** This command line with --sandbox. */
  public CommandLine sandboxed() {
    Options extended = options.copy();
    extended.set(Option.SANDBOX);
    return new CommandLine(extended, given, operands, words);
  }

  /** Reads and compiles the program. AWKPATH in the environment says where to look for scripts. */
  public CompiledScript compile(Locator files, Map<String, String> environment) {
    return compile(new ScriptFiles(files, environment), Optimization.ADAPTIVE);
  }

  public CompiledScript compile(ScriptFiles scripts, Optimization optimization) {
    Includes includes = has(Option.SANDBOX) ? ScriptFiles.none() : scripts;
    return CompiledScript.of(sources(scripts), includes, language(), optimization);
  }

  /** The program's parts in order: its text, its files, and a directive for each -l. */
  public List<SourceFile> sources(ScriptFiles scripts) {
    List<SourceFile> sources = new ArrayList<>();
    for (OptionScanner.Given each : given) {
      Option option = each.option();
      if (option == Option.SOURCE) {
        sources.add(new SourceFile(INLINE_NAME, each.value().toByteArray()));
      } else if (namesScriptFile(each)) {
        SourceFile source = load(scripts, ExactText.decode(each.value()));
        if (option != Option.INCLUDE || !sources.contains(source)) {
          sources.add(source);
        }
      } else if (option == Option.LOAD || option == Option.INCLUDE) {
        sources.add(directive(each));
      }
    }
    return sources;
  }

  /** An option as the directive that it stands for, so that a program's sources say all of it. */
  private static SourceFile directive(OptionScanner.Given each) {
    String name = each.value().toString().replaceAll("[\\\\\"]", "\\\\$0").replace("\n", "\\n");
    String text = "@" + each.option().longName() + " \"" + name + "\"";
    return new SourceFile(INLINE_NAME, text.getBytes(UTF_8));
  }

  private static SourceFile load(ScriptFiles scripts, String name) {
    try {
      return scripts.load(name);
    } catch (IOException e) {
      throw Failure.of(
          Failure.Stage.COMPILE, "cannot read the script \"" + name + "\": " + e.getMessage(), e);
    } catch (OutOfMemoryError e) {
      throw Failure.outOfMemory(Failure.Stage.COMPILE, e);
    }
  }

  /**
   * A run with these options and operands. As with awk, it may use files and commands; under
   * --sandbox it may only read the files that are operands, and ENVIRON is empty.
   */
  public Run newRun(CompiledScript script, Host host, Locator files, Path commandDirectory) {
    Run run = new Run(script, host, options.copy());
    run.words = words;
    run.operands.addAll(operands);
    run.assignments.addAll(assignments());
    if (!has(Option.SANDBOX)) {
      host.files = files;
      host.commandDirectory = commandDirectory;
      return run;
    }
    for (Str operand : operands) {
      if (assignmentIn(operand) == null
          || CommandLineAssignment.namesFile(operand, language(), files)) {
        host.inputs.put(ExactText.decode(operand), files);
      }
    }
    return run;
  }
}
