package io.mrawk;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrawk.eval.CommandLineAssignment;
import io.mrawk.eval.Optimization;
import io.mrawk.runtime.value.ExactText;
import io.mrawk.runtime.value.Value;
import io.mrawk.syntax.Escapes;
import io.mrawk.syntax.InPlaceLibrary;
import io.mrawk.syntax.Includes;
import io.mrawk.syntax.SourceFile;
import io.mrawk.text.Language;
import io.mrawk.text.Str;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The words that follow {@code awk} on a command line, as a value. */
public final class AwkArguments {
  private static final String INLINE_NAME = "<command line>";

  private final List<OptionScanner.Given> options;
  private final List<Str> operands;
  private final List<Str> words;

  private AwkArguments(List<OptionScanner.Given> options, List<Str> operands, List<Str> words) {
    this.words = words;
    this.options = options;
    this.operands = operands;
  }

  /**
   * Reads the options, the program and the operands.
   *
   * @throws UsageException if an option is wrong or there is no program
   */
  public static AwkArguments parse(List<String> words) {
    List<byte[]> encoded = new ArrayList<>();
    for (String word : words) {
      encoded.add(word.getBytes(UTF_8));
    }
    return parseBytes(encoded);
  }

  /** As {@link #parse}, for words that need not be UTF-8. */
  public static AwkArguments parseBytes(List<byte[]> words) {
    List<Str> texts = new ArrayList<>();
    for (byte[] word : words) {
      texts.add(new Str(word.clone()));
    }
    OptionScanner scanner = new OptionScanner(texts);
    List<OptionScanner.Given> options = new ArrayList<>(scanner.options());
    List<Str> operands = new ArrayList<>(scanner.remaining());
    AwkArguments arguments = new AwkArguments(options, operands, texts);
    if (!scanner.hasProgram() && !arguments.asksForHelp() && !arguments.asksForVersion()) {
      if (operands.isEmpty()) {
        throw new UsageException("no program was given; see mrawk --help", false);
      }
      options.add(new OptionScanner.Given(Option.SOURCE, operands.remove(0)));
    }
    arguments.assignments();
    arguments.threads();
    arguments.maxBadRecords();
    arguments.skippedLines();
    if (arguments.isJsonLines() && (arguments.isCsv() || arguments.hasHeader())) {
      throw new UsageException(
          "--jsonl cannot go with --csv or --header; to write CSV, use --csv-output", false);
    }
    if (arguments.isCsv() && !DialectOptions.isCsvDelimiter(arguments.csvDelimiter())) {
      throw new UsageException(
          "with --csv, -F takes one character that is no quote or line end, not \""
              + arguments.csvDelimiter()
              + "\"",
          false);
    }
    return arguments;
  }

  private boolean has(Option option) {
    for (OptionScanner.Given given : options) {
      if (given.option() == option) {
        return true;
      }
    }
    return false;
  }

  /** Whether --help is given. */
  public boolean asksForHelp() {
    return has(Option.HELP);
  }

  /** Whether --version is given. */
  public boolean asksForVersion() {
    return has(Option.VERSION);
  }

  /** Whether --dump-syntax is given. */
  public boolean asksForSyntaxTree() {
    return has(Option.DUMP_SYNTAX);
  }

  /** Whether --plan is given. */
  public boolean asksForPlan() {
    return has(Option.PLAN);
  }

  /** The number after --threads, or 0 if that is not given. */
  public int threads() {
    return number(Option.THREADS, 1);
  }

  /** The number after --max-bad-records, or 0. The run's host must say where they go. */
  public int maxBadRecords() {
    return number(Option.MAX_BAD_RECORDS, 0);
  }

  /** The name after --bad-records, or null. */
  public @Nullable String badRecordsFile() {
    String name = null;
    for (OptionScanner.Given given : options) {
      name = given.option() == Option.BAD_RECORDS ? ExactText.decode(given.value()) : name;
    }
    return name;
  }

  private int number(Option option, int least) {
    int number = 0;
    for (OptionScanner.Given given : options) {
      if (given.option() == option) {
        String text = given.value().toString();
        number = text.matches("\\d{1,9}") ? Integer.parseInt(text) : -1;
        if (number < least) {
          throw new UsageException(
              "--"
                  + option.longName()
                  + " takes a number from "
                  + least
                  + " up, not \""
                  + text
                  + "\"",
              false);
        }
      }
    }
    return number;
  }

  /** Whether --csv is given. */
  public boolean isCsv() {
    return has(Option.CSV);
  }

  /** What separates the fields under --csv: a comma, unless -F or -v gives FS. */
  public String csvDelimiter() {
    String delimiter = ",";
    for (CommandLineAssignment assignment : assignments()) {
      if (assignment.name().equals("FS")) {
        delimiter = ExactText.decode(JavaValues.text(assignment.value()));
      }
    }
    return delimiter;
  }

  /** Whether --csv-output is given. */
  public boolean isCsvOutput() {
    return has(Option.CSV_OUTPUT);
  }

  /** Whether --header is given, or --print-header, which implies it. */
  public boolean hasHeader() {
    return has(Option.HEADER) || printsHeader();
  }

  /** Whether --print-header is given. */
  public boolean printsHeader() {
    return has(Option.PRINT_HEADER);
  }

  /** The number after --skip-lines, or 0 if that is not given. */
  public int skippedLines() {
    return number(Option.SKIP_LINES, 0);
  }

  /** Whether --jsonl is given. */
  public boolean isJsonLines() {
    return has(Option.JSONL);
  }

  /** Whether --sandbox is given. */
  public boolean isSandboxed() {
    return has(Option.SANDBOX);
  }

  /** Whether --posix is given. */
  public boolean isPosix() {
    return has(Option.POSIX);
  }

  /** Whether --mawk is given. */
  public boolean isMawk() {
    return has(Option.MAWK);
  }

  private Language language() {
    if (isMawk()) {
      return Language.MAWK;
    }
    return isPosix() ? Language.POSIX : Language.GAWK;
  }

  /** What -F, -v and the operands assign, with escapes replaced. The last value stands. */
  public Map<String, String> variables() {
    List<CommandLineAssignment> all = assignments();
    for (Str operand : operands) {
      CommandLineAssignment assignment =
          has(Option.EXEC) ? null : CommandLineAssignment.parse(operand, language());
      if (assignment != null) {
        all.add(assignment);
      }
    }
    Map<String, String> variables = new LinkedHashMap<>();
    all.forEach(each -> variables.put(each.name(), JavaValues.text(each.value()).toString()));
    return variables;
  }

  /** The names after -f, -E and -i, except {@code inplace}, which is no file. */
  public List<String> scriptFiles() {
    List<String> names = new ArrayList<>();
    for (OptionScanner.Given given : options) {
      if (namesScriptFile(given)) {
        names.add(given.value().toString());
      }
    }
    return names;
  }

  private static boolean namesScriptFile(OptionScanner.Given given) {
    return given.option() == Option.FILE
        || given.option() == Option.EXEC
        || (given.option() == Option.INCLUDE && !InPlaceLibrary.isNamed(given.value().toString()));
  }

  /** The files and assignments after the program. */
  public List<String> operands() {
    return operands.stream().map(Str::toString).toList();
  }

  /** Whether any operand is a file, and not an assignment. */
  public boolean namesFiles() {
    return operands.stream()
        .anyMatch(
            operand ->
                has(Option.EXEC) || CommandLineAssignment.parse(operand, language()) == null);
  }

  /** These arguments with --sandbox. */
  public AwkArguments sandboxed() {
    List<OptionScanner.Given> extended = new ArrayList<>(options);
    extended.add(new OptionScanner.Given(Option.SANDBOX, Str.EMPTY));
    return new AwkArguments(extended, operands, words);
  }

  /**
   * Reads and compiles the program. AWKPATH in the environment says where scripts are looked for.
   *
   * @throws CompileException if a script is missing or cannot run
   */
  public AwkProgram compile(FileLocator files, Map<String, String> environment) {
    return compile(files, environment, Optimization.ADAPTIVE);
  }

  AwkProgram compile(
      FileLocator files, Map<String, String> environment, Optimization optimization) {
    ScriptFiles scripts = new ScriptFiles(files, environment.getOrDefault("AWKPATH", ""));
    Includes includes = has(Option.SANDBOX) ? ScriptFiles.none() : scripts;
    return new Compilation(sourceFiles(scripts), includes, language(), optimization).run();
  }

  /**
   * The program's parts in order: its text, the files after -f, -E and -i, and a directive for each
   * -l.
   *
   * @throws CompileException if a script cannot be read
   */
  public List<Source> sources(ScriptLoader loader) {
    return sourceFiles(loader.scripts()).stream().map(Source::new).toList();
  }

  private List<SourceFile> sourceFiles(ScriptFiles scripts) {
    List<SourceFile> sources = new ArrayList<>();
    for (OptionScanner.Given given : options) {
      Option option = given.option();
      if (option == Option.SOURCE) {
        sources.add(new SourceFile(INLINE_NAME, given.value().toByteArray()));
      } else if (namesScriptFile(given)) {
        SourceFile source = load(scripts, ExactText.decode(given.value()));
        if (option != Option.INCLUDE || !sources.contains(source)) {
          sources.add(source);
        }
      } else if (option == Option.LOAD || option == Option.INCLUDE) {
        sources.add(directive(given));
      }
    }
    return sources;
  }

  /** An option as the directive that it stands for, so that a program's sources say all of it. */
  private static SourceFile directive(OptionScanner.Given given) {
    String name = given.value().toString().replaceAll("[\\\\\"]", "\\\\$0").replace("\n", "\\n");
    String text = "@" + given.option().longName() + " \"" + name + "\"";
    return new SourceFile(INLINE_NAME, text.getBytes(UTF_8));
  }

  private static SourceFile load(ScriptFiles scripts, String name) {
    try {
      return scripts.load(name);
    } catch (IOException e) {
      throw new CompileException(name, e);
    } catch (OutOfMemoryError e) {
      throw new CompileException(e);
    }
  }

  /**
   * A run with these options and operands. As with awk, it may use files and commands; under
   * --sandbox it may only read the files that are operands, and ENVIRON is empty.
   */
  public AwkRun newRun(AwkProgram program, FileLocator files, Path commandDirectory) {
    AwkRun run = program.newRun().asCommand(words).operands(operands, !has(Option.EXEC));
    for (CommandLineAssignment assignment : assignments()) {
      run.assign(assignment);
    }
    for (OptionScanner.Given given : options) {
      applyFlag(given.option(), run);
    }
    if (!has(Option.SANDBOX)) {
      return run.allowFiles(files).allowCommands(commandDirectory);
    }
    for (Str operand : operands) {
      if (has(Option.EXEC)
          || CommandLineAssignment.parse(operand, language()) == null
          || CommandLineAssignment.namesFile(operand, language(), HostOptions.locator(files))) {
        run.offer(ExactText.decode(operand), files);
      }
    }
    return run.hideEnvironment();
  }

  private void applyFlag(Option option, AwkRun run) {
    switch (option) {
      case CHARACTERS_AS_BYTES, MAWK -> run.charactersAsBytes();
      case CSV -> run.csv(csvDelimiter());
      case CSV_OUTPUT -> run.csvOutput();
      case HEADER -> run.header();
      case PRINT_HEADER -> run.printHeader();
      case SKIP_LINES -> run.skipLines(skippedLines());
      case JSONL -> run.jsonLines();
      case SORTED_KEYS -> run.sortedKeys();
      case THREADS -> run.threads(threads());
      case INTERACTIVE -> run.lineBuffered();
      default -> {}
    }
  }

  private List<CommandLineAssignment> assignments() {
    List<CommandLineAssignment> assignments = new ArrayList<>();
    for (OptionScanner.Given given : options) {
      if (given.option() == Option.FIELD_SEPARATOR) {
        assignments.add(
            new CommandLineAssignment("FS", Value.of(Escapes.replace(given.value(), language()))));
      } else if (given.option() == Option.ASSIGN) {
        CommandLineAssignment assignment = CommandLineAssignment.parse(given.value(), language());
        if (assignment == null) {
          throw new UsageException("-v needs name=value, not \"" + given.value() + "\"", false);
        }
        assignments.add(assignment);
      }
    }
    return assignments;
  }
}
