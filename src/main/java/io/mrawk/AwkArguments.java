package io.mrawk;

import io.mrawk.run.CommandLine;
import io.mrawk.runtime.Option;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The words that follow {@code awk} on a command line, as a value. */
public final class AwkArguments {
  private final CommandLine line;

  private AwkArguments(CommandLine line) {
    this.line = line;
  }

  /**
   * Reads the options, the program and the operands.
   *
   * @throws UsageException if an option is wrong or there is no program
   */
  public static AwkArguments parse(List<String> words) {
    return new AwkArguments(AwkException.reporting(() -> CommandLine.parse(words)));
  }

  /** As {@link #parse}, for words that need not be UTF-8. */
  public static AwkArguments parseBytes(List<byte[]> words) {
    return new AwkArguments(AwkException.reporting(() -> CommandLine.parseBytes(words)));
  }

  /** Whether --help is given. */
  public boolean asksForHelp() {
    return line.has(Option.HELP);
  }

  /** Whether --version is given. */
  public boolean asksForVersion() {
    return line.has(Option.VERSION);
  }

  /** Whether --dump-syntax is given. */
  public boolean asksForSyntaxTree() {
    return line.has(Option.DUMP_SYNTAX);
  }

  /** Whether --plan is given. */
  public boolean asksForPlan() {
    return line.has(Option.PLAN);
  }

  /** The number after --threads, or 0 if that is not given. */
  public int threads() {
    return line.options.number(Option.THREADS);
  }

  /** The number after --max-bad-records, or 0. The run's host must say where they go. */
  public int maxBadRecords() {
    return line.options.number(Option.MAX_BAD_RECORDS);
  }

  /** The name after --bad-records, or null. */
  public @Nullable String badRecordsFile() {
    return line.has(Option.BAD_RECORDS) ? line.options.value(Option.BAD_RECORDS) : null;
  }

  /** Whether --csv is given. */
  public boolean isCsv() {
    return line.has(Option.CSV);
  }

  /** What separates the fields under --csv: a comma, unless -F or -v gives FS. */
  public String csvDelimiter() {
    return line.csvDelimiter();
  }

  /** Whether --csv-output is given. */
  public boolean isCsvOutput() {
    return line.has(Option.CSV_OUTPUT);
  }

  /** Whether --header is given, or --print-header, which implies it. */
  public boolean hasHeader() {
    return line.has(Option.HEADER);
  }

  /** Whether --print-header is given. */
  public boolean printsHeader() {
    return line.has(Option.PRINT_HEADER);
  }

  /** The number after --skip-lines, or 0 if that is not given. */
  public int skippedLines() {
    return line.options.number(Option.SKIP_LINES);
  }

  /** Whether --jsonl is given. */
  public boolean isJsonLines() {
    return line.has(Option.JSONL);
  }

  /** Whether --sandbox is given. */
  public boolean isSandboxed() {
    return line.has(Option.SANDBOX);
  }

  /** Whether --posix is given. */
  public boolean isPosix() {
    return line.has(Option.POSIX);
  }

  /** Whether --mawk is given. */
  public boolean isMawk() {
    return line.has(Option.MAWK);
  }

  /** What -F, -v and the operands assign, with escapes replaced. The last value stands. */
  public Map<String, String> variables() {
    return line.variables();
  }

  /** The names after -f, -E and -i, except {@code inplace}, which is no file. */
  public List<String> scriptFiles() {
    return line.scriptFiles();
  }

  /** The files and assignments after the program. */
  public List<String> operands() {
    return line.operands();
  }

  /** Whether any operand is a file, and not an assignment. */
  public boolean namesFiles() {
    return line.namesFiles();
  }

  /** These arguments with --sandbox. */
  public AwkArguments sandboxed() {
    return new AwkArguments(line.sandboxed());
  }

  /**
   * Reads and compiles the program. AWKPATH in the environment says where scripts are looked for.
   *
   * @throws CompileException if a script is missing or cannot run
   */
  public AwkProgram compile(FileLocator files, Map<String, String> environment) {
    return new AwkProgram(AwkException.reporting(() -> line.compile(files::locate, environment)));
  }

  /**
   * The program's parts in order: its text, the files after -f, -E and -i, and a directive for each
   * -l.
   *
   * @throws CompileException if a script cannot be read
   */
  public List<Source> sources(ScriptLoader loader) {
    return AwkException.reporting(() -> line.sources(loader.scripts)).stream()
        .map(Source::new)
        .toList();
  }

  /**
   * A run with these options and operands. As with awk, it may use files and commands; under
   * --sandbox it may only read the files that are operands, and ENVIRON is empty.
   */
  public AwkRun newRun(AwkProgram program, FileLocator files, Path commandDirectory) {
    return new AwkRun(host -> line.newRun(program.script, host, files::locate, commandDirectory));
  }
}
