package io.mrawk;

import io.mrawk.eval.Assignment;
import io.mrawk.eval.Interpreter;
import io.mrawk.runtime.Control;
import io.mrawk.runtime.Dialect;
import io.mrawk.runtime.Host;
import io.mrawk.runtime.InputStr;
import io.mrawk.runtime.Value;
import io.mrawk.text.Str;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One run of a program: set it up, then {@link #execute} it once. */
public final class AwkRun {
  private final AwkProgram program;
  private final Control control = new Control();
  private final List<Assignment> assignments = new ArrayList<>();
  private final List<Str> operands = new ArrayList<>();
  private final Map<String, Host.Input> namedInputs = new HashMap<>();

  private InputStream input = InputStream.nullInputStream();
  private OutputStream output = OutputStream.nullOutputStream();
  private OutputStream errors = OutputStream.nullOutputStream();
  private Map<String, String> environment = Map.of();
  private Host.@Nullable Locator files;
  private @Nullable Path commandDirectory;
  private @Nullable Str header;
  private boolean operandsAssign = true;
  private boolean ownsProcess;
  private boolean lineBuffered;
  private boolean utf8Locale = true;
  private boolean bytes;
  private boolean csv;
  private boolean readsHeader;
  private boolean csvOutput;
  private boolean sortsKeys;

  private volatile @Nullable Execution execution;

  AwkRun(AwkProgram program) {
    this.program = program;
  }

  /** Standard input. It is read ahead in large blocks, and never closed. */
  public AwkRun input(InputStream stream) {
    input = stream;
    return this;
  }

  /** Standard output, the script's commands' included. It is flushed, and never closed. */
  public AwkRun output(OutputStream stream) {
    output = stream;
    return this;
  }

  /** Standard error, which gets one write for each statement. It is never closed. */
  public AwkRun errors(OutputStream stream) {
    errors = stream;
    return this;
  }

  /** Uses this process's three standard streams, and lets commands inherit them. */
  public AwkRun processStreams() {
    ownsProcess = true;
    return input(new FileInputStream(FileDescriptor.in))
        .output(new FileOutputStream(FileDescriptor.out))
        .errors(new FileOutputStream(FileDescriptor.err));
  }

  /** Passes output on after each statement, and not in large blocks. */
  public AwkRun lineBuffered() {
    lineBuffered = true;
    return this;
  }

  /**
   * ENVIRON, and what commands get. As in gawk, text is then counted in bytes unless LC_ALL,
   * LC_CTYPE or LANG names a UTF-8 locale.
   */
  public AwkRun environment(Map<String, String> variables) {
    environment = Map.copyOf(variables);
    String locale = "";
    for (String name : List.of("LC_ALL", "LC_CTYPE", "LANG")) {
      locale = locale.isEmpty() ? environment.getOrDefault(name, "") : locale;
    }
    utf8Locale = locale.toLowerCase(Locale.ROOT).replace("-", "").contains("utf8");
    return this;
  }

  /** Counts text in bytes, whatever the locale. */
  public AwkRun charactersAsBytes() {
    bytes = true;
    return this;
  }

  /** Reads input as comma-separated values. */
  public AwkRun csv() {
    csv = true;
    return this;
  }

  /** Makes {@code print} write comma-separated values. */
  public AwkRun csvOutput() {
    csvOutput = true;
    return this;
  }

  /** Takes each input's first record as column names, for {@code $"name"}. */
  public AwkRun header() {
    readsHeader = true;
    return this;
  }

  /** Gives the column names as a line of input, for input that does not start with them. */
  public AwkRun header(byte[] line) {
    header = new Str(line.clone());
    return header();
  }

  /** Makes {@code for (key in array)} visit keys in ascending order. */
  public AwkRun sortedKeys() {
    sortsKeys = true;
    return this;
  }

  /** Lets the script read and write whatever files the locator finds for it. */
  public AwkRun allowFiles(FileLocator locator) {
    files =
        new Host.Locator() {
          @Override
          public Path locate(String name) throws IOException {
            return locator.locate(name);
          }
        };
    return this;
  }

  /** Lets the script run shell commands, which start in {@code directory}. */
  public AwkRun allowCommands(Path directory) {
    commandDirectory = directory;
    return this;
  }

  /** Sets a variable before BEGIN. Text that looks like a number counts as one, as with -v. */
  public AwkRun variable(String name, Object value) {
    return assign(
        new Assignment(
            name,
            value instanceof Number number
                ? Value.of(number.doubleValue())
                : Value.of(new InputStr(Str.of(value.toString())))));
  }

  AwkRun assign(Assignment assignment) {
    assignments.add(assignment);
    return this;
  }

  /** Adds to ARGV. If {@code mayAssign} is false, even {@code a=b} there is a file. */
  AwkRun operands(List<Str> words, boolean mayAssign) {
    operandsAssign = mayAssign;
    operands.addAll(words);
    return this;
  }

  /** Lets the script read this one name, without adding it to ARGV. */
  AwkRun offer(String name, Host.Input opener) {
    namedInputs.put(name, opener);
    return this;
  }

  /**
   * Runs the script to its end. It runs on a thread of its own, which has a deep stack and makes
   * all calls to the streams, one at a time.
   *
   * @throws RunException if the script fails, a stream does, or the run is cancelled
   */
  public RunResult execute() {
    if (execution != null) {
      throw new IllegalStateException("a run can be executed only once");
    }
    Host host =
        new Host(
            input,
            output,
            errors,
            environment,
            namedInputs,
            files,
            commandDirectory,
            ownsProcess,
            lineBuffered);
    Dialect dialect =
        new Dialect(
            utf8Locale && !bytes, program.isPosix(), csv, readsHeader, csvOutput, sortsKeys);
    Interpreter interpreter = new Interpreter(program.program(), host, dialect, control);
    interpreter.setOperands(operands, operandsAssign);
    if (header != null) {
      interpreter.setHeader(header);
    }
    Execution started = new Execution(interpreter, assignments, control);
    execution = started;
    return new RunResult(started.await());
  }

  /** Ends the run soon, with a {@link RunException}. Any thread may call this, at any time. */
  public void cancel() {
    control.stop(Execution.CANCELLED);
    Execution running = execution;
    if (running != null) {
      running.unblock();
    }
  }

  /** Whether the script has looped, called or read since any thread last asked. */
  public boolean hasProgressed() {
    return control.hasProgressed();
  }
}
