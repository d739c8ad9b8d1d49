package io.mrawk;

import io.mrawk.eval.CommandLineAssignment;
import io.mrawk.host.Host;
import io.mrawk.row.PrintedRow;
import io.mrawk.run.Run;
import io.mrawk.run.Session;
import io.mrawk.runtime.Fault;
import io.mrawk.runtime.Option;
import io.mrawk.runtime.value.AwkArray;
import io.mrawk.runtime.value.Value;
import io.mrawk.text.ExactText;
import io.mrawk.text.Str;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One run of a program: set it up, then {@link #execute} or {@link #start} it once. The script gets
 * no files, commands or environment but those granted here.
 */
public final class AwkRun {
  private static final long DEFAULT_MAX_MEMORY = Runtime.getRuntime().maxMemory() / 4;

  final Run run;
  private final EmbeddingHost host = new EmbeddingHost();
  private boolean hasInputStream;

  private static final class EmbeddingHost extends Host {
    @Nullable NamedOutputs named;

    @Override
    public @Nullable OutputStream namedOutput(String name, boolean append) throws IOException {
      return named == null ? null : named.open(name, append);
    }
  }

  AwkRun(Function<Host, Run> maker) {
    run = maker.apply(host);
    run.maxMemory = DEFAULT_MAX_MEMORY;
  }

  private AwkRun with(Option option, String value) {
    run.options.set(option, value);
    return this;
  }

  /**
   * Standard input, which is the main input unless files are added. It is read ahead in large
   * blocks, and never closed.
   */
  public AwkRun input(InputStream stream) {
    host.input = Objects.requireNonNull(stream);
    hasInputStream = true;
    return this;
  }

  /** Standard input, as UTF-8. */
  public AwkRun input(String text) {
    return input(new ByteArrayInputStream(ExactText.toBytes(text)));
  }

  /** Adds a file to ARGV and lets the script read it. No other file is granted by this. */
  public AwkRun input(Path file) {
    // In ARGV, "-" is standard input and an empty word is passed over.
    String name = Set.of("-", "").contains(file.toString()) ? "./" + file : file.toString();
    host.inputs.put(name, unused -> file);
    run.operands.add(ExactText.encode(name));
    return this;
  }

  /** Standard output, the script's commands' included. It is flushed, and never closed. */
  public AwkRun output(OutputStream stream) {
    host.output = Objects.requireNonNull(stream);
    host.rows = null;
    run.records = null;
    return this;
  }

  /**
   * Gives the listener each record of standard output as soon as it is printed, without its ORS. A
   * last record that has no ORS comes at the end. If the listener throws, the run fails.
   */
  public AwkRun outputRecords(Consumer<String> listener) {
    Objects.requireNonNull(listener);
    host.rows = null;
    run.records = (bytes, from, to) -> listener.accept(ExactText.decode(new Str(bytes, from, to)));
    return this;
  }

  /**
   * Gives the listener the fields of each row as soon as it is printed: the arguments of {@code
   * print}, or the record's fields if it has none. Numbers stay numbers. Any other output, such as
   * that of {@code printf}, comes a record at a time, as a row of one field. The run uses one
   * thread.
   */
  public AwkRun outputRows(Consumer<List<AwkValue>> listener) {
    Objects.requireNonNull(listener);
    run.records =
        (bytes, from, to) ->
            listener.accept(List.of(AwkValue.copyOf(Value.of(new Str(bytes, from, to)))));
    host.rows =
        rows -> {
          for (PrintedRow row : rows) {
            AwkValue[] fields = new AwkValue[row.count];
            Arrays.setAll(fields, i -> AwkValue.copyOf(row.get(i + 1)));
            listener.accept(Collections.unmodifiableList(Arrays.asList(fields)));
          }
        };
    return this;
  }

  /** Standard error, which gets one write for each statement. It is never closed. */
  public AwkRun errors(OutputStream stream) {
    host.errors = Objects.requireNonNull(stream);
    return this;
  }

  /** Uses this process's three standard streams, and lets commands inherit them. */
  public AwkRun processStreams() {
    output(OutputStream.nullOutputStream()).input(InputStream.nullInputStream());
    host.useProcessStreams();
    return this;
  }

  /** Passes output on after each statement, and not in large blocks. */
  public AwkRun lineBuffered() {
    return with(Option.INTERACTIVE, "");
  }

  /**
   * ENVIRON, and what commands get. If LC_ALL, LC_CTYPE or LANG there names a locale that is not
   * UTF-8, text is counted in bytes. So it is when none is set, for a run from {@link
   * AwkArguments}.
   */
  public AwkRun environment(Map<String, String> variables) {
    run.useEnvironment(variables);
    return this;
  }

  /** Counts text in bytes, whatever the locale. */
  public AwkRun charactersAsBytes() {
    return with(Option.CHARACTERS_AS_BYTES, "");
  }

  /** Reads input as comma-separated values. */
  public AwkRun csv() {
    return csv(",");
  }

  /**
   * Reads input as CSV with another delimiter, such as a semicolon or a tab.
   *
   * @throws IllegalArgumentException unless it is one character, and no quote or line end
   */
  public AwkRun csv(String delimiter) {
    run.options.remove(Option.JSONL);
    return with(Option.CSV, delimiter);
  }

  /** Makes {@code print} write comma-separated values. */
  public AwkRun csvOutput() {
    return with(Option.CSV_OUTPUT, "");
  }

  /** Takes each input's first record as column names, for {@code $"name"}. */
  public AwkRun header() {
    return with(Option.HEADER, "");
  }

  /** Gives the column names as a line of input, for input that does not start with them. */
  public AwkRun header(byte[] line) {
    run.options.headerLine = new Str(line.clone());
    return header();
  }

  /**
   * Names the columns of {@linkplain AwkSession#pushRow pushed rows}, or of text that has no
   * header. A Map or record then gives the values of these names, in this order; one that it lacks
   * is unset.
   */
  public AwkRun columns(String... names) {
    run.options.columnNames = Stream.of(names).map(ExactText::encode).toList();
    return header();
  }

  /** As {@link #header()}, and starts the output with the names, those of new columns included. */
  public AwkRun printHeader() {
    return with(Option.PRINT_HEADER, "");
  }

  /** Passes over this many lines at the start of each input, before any header. */
  public AwkRun skipLines(int count) {
    return with(Option.SKIP_LINES, Integer.toString(count));
  }

  /** Passes over the lines that start with this text, such as {@code ##} in VCF. */
  public AwkRun comment(String start) {
    return with(Option.COMMENT, start);
  }

  /** Accepts rows that have more or fewer values than the header has names. */
  public AwkRun ragged() {
    return with(Option.RAGGED, "");
  }

  /** In CSV, takes a backslash to escape a quote, a delimiter, a line end or another backslash. */
  public AwkRun backslashEscapes() {
    return with(Option.BACKSLASH_ESCAPES, "");
  }

  /** Reads each JSON value as a record, whose values are {@code $"user"} or {@code $"tags.2"}. */
  public AwkRun jsonLines() {
    run.options.remove(Option.CSV);
    return with(Option.JSONL, "");
  }

  /** Reads the files within each input that is a folder, as {@code --recursive} does. */
  public AwkRun recursive() {
    return with(Option.RECURSIVE, "");
  }

  /** Makes {@code for (key in array)} visit keys in ascending order. */
  public AwkRun sortedKeys() {
    return with(Option.SORTED_KEYS, "");
  }

  /**
   * Lets the run use this many threads for a large file, with the same output as one gives. The
   * default is 1.
   */
  public AwkRun threads(int count) {
    return with(Option.THREADS, Integer.toString(count));
  }

  /** Lets the script read and write whatever files the locator finds for it. */
  public AwkRun allowFiles(FileLocator locator) {
    host.files = locator::locate;
    return this;
  }

  /** Lets the script run shell commands, which start in {@code directory}. */
  public AwkRun allowCommands(Path directory) {
    host.commandDirectory = directory;
    return this;
  }

  /**
   * Sets a variable before BEGIN, to a copy of the value as {@link AwkValue} describes. A variable
   * that the script never names is ignored.
   */
  public AwkRun variable(String name, @Nullable Object value) {
    if (run.script.hasVariable(name)) {
      run.assignments.add(new CommandLineAssignment(name, AwkValue.FROM_JAVA.toAwk(value)));
    }
    return this;
  }

  /** Lets the script call a Java function. One that the script defines itself comes first. */
  public AwkRun function(String name, AwkFunction function) {
    Objects.requireNonNull(function);
    run.functions.put(name, arguments -> call(name, function, arguments));
    return this;
  }

  private static Value call(String name, AwkFunction function, List<Value> arguments) {
    Value result;
    try {
      result =
          AwkValue.FROM_JAVA.toAwk(
              function.call(arguments.stream().map(AwkValue::copyOf).toList()));
    } catch (Exception e) {
      if (e instanceof InterruptedException) {
        Thread.currentThread().interrupt();
      }
      throw new Fault("the function '" + name + "' failed: " + e, e);
    }
    if (result.content() instanceof AwkArray) {
      throw new Fault("the function '" + name + "' returned an array, which awk does not allow");
    }
    return result;
  }

  /** Gives the run a deadline this long after it starts, which ends it as {@link #cancel} does. */
  public AwkRun timeout(Duration time) {
    run.timeoutNanos = nanos(time);
    return this;
  }

  /** Gives each call of a session a deadline, so that the time between calls does not count. */
  public AwkRun callTimeout(Duration time) {
    run.callTimeoutNanos = nanos(time);
    return this;
  }

  private static long nanos(Duration time) {
    return time.compareTo(Duration.ofNanos(Long.MAX_VALUE)) > 0
        ? Long.MAX_VALUE
        : time.isNegative() ? 0 : time.toNanos();
  }

  /**
   * Fails the run if it holds more than this many bytes. The default is a quarter of the heap, and
   * {@code Long.MAX_VALUE} turns the counting off.
   */
  public AwkRun maxMemory(long limit) {
    if (limit <= 0) {
      throw new IllegalArgumentException("maxMemory must be positive, not " + limit);
    }
    run.maxMemory = limit;
    return this;
  }

  /**
   * Lets a session go on after an error in a pushed record or a called function. The call still
   * throws. What the script printed or assigned before the error stays so. An error in BEGIN or
   * END, a deadline and cancelling end the session all the same.
   */
  public AwkRun continueAfterErrors() {
    run.survivesErrors = true;
    return this;
  }

  /**
   * Sets aside up to so many records that cannot be parsed, or on which the main rules fail, and
   * tells the listener of each. Such a record prints nothing. What it has assigned before the error
   * stays so, and NR counts it. The run uses one thread.
   */
  public AwkRun allowBadRecords(long allowance, Consumer<RunException> listener) {
    run.allowBadRecords(allowance, failure -> listener.accept(new RunException(failure)));
    return this;
  }

  /** Lets the script print to streams of yours by name, even if it may open no file. */
  public AwkRun namedOutputs(NamedOutputs outputs) {
    host.named = outputs;
    return this;
  }

  /** Runs no rule, not even BEGIN or END, for a session that only calls functions. */
  public AwkRun withoutRules() {
    run.runsRules = false;
    return this;
  }

  /**
   * Runs the script to its end. It runs on a thread of its own, which has a deep stack. Calls to
   * the output streams come one at a time. Interrupting the caller cancels the run.
   *
   * @throws RunException if the script fails, a stream does, or the run is stopped
   */
  public RunResult execute() {
    AwkException.reporting(run::execute);
    return new RunResult(run.state());
  }

  /**
   * Runs the script until it waits for a pushed record or has no more to do. If the run has an
   * input of its own, the script reads all of that instead.
   *
   * @throws RunException if the script fails before then
   */
  public AwkSession start() {
    return new AwkSession(run, AwkException.reporting(session(true)::begin));
  }

  /**
   * As {@link #start}, for a session that is pushed pieces of text, which RS divides as it would a
   * pipe's.
   */
  public AwkSession startOnText() {
    return new AwkSession(run, AwkException.reporting(session(false)::begin));
  }

  /**
   * Starts a session that returns what the script prints for each record.
   *
   * @throws RunException if BEGIN fails
   */
  public RecordTransformer transformer() {
    return new RecordTransformer(this);
  }

  Session session(boolean takesRecords) {
    return run.session(takesRecords, hasInputStream);
  }

  /** Ends the run soon, with a {@link RunException}. Any thread may call this, at any time. */
  public void cancel() {
    run.cancel();
  }

  /** As {@link #cancel()}, with the words that the exception gives beside the script's line. */
  public void cancel(String reason) {
    run.cancel(reason);
  }

  /** Whether the script has looped, called or read since any thread last asked. */
  public boolean hasProgressed() {
    return run.control.hasProgressed();
  }

  /** Whether the script has read a record or printed since any thread last asked. */
  public boolean hasReadOrPrinted() {
    return run.hasReadOrPrinted();
  }

  /**
   * OFS as the script has it now, for an output stream that divides rows into fields.
   *
   * @throws IllegalStateException if the run has not started
   */
  public byte[] outputFieldSeparator() {
    return run.outputFieldSeparator().toByteArray();
  }
}
