package io.mrawk;

import io.mrawk.analysis.SpecialVariable;
import io.mrawk.eval.CommandLineAssignment;
import io.mrawk.eval.HostFunction;
import io.mrawk.eval.Interpreter;
import io.mrawk.eval.Threading;
import io.mrawk.runtime.Control;
import io.mrawk.runtime.Dialect;
import io.mrawk.runtime.Host;
import io.mrawk.runtime.record.Csv;
import io.mrawk.runtime.record.JsonLines;
import io.mrawk.runtime.record.Lines;
import io.mrawk.runtime.record.RecordDivider;
import io.mrawk.runtime.record.RecordSink;
import io.mrawk.runtime.record.RecordSource;
import io.mrawk.runtime.value.ExactText;
import io.mrawk.text.Str;
import java.io.ByteArrayInputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One run of a program: set it up, then {@link #execute} or {@link #start} it once. The script gets
 * no files, commands or environment but those granted here.
 */
public final class AwkRun {
  private static final long DEFAULT_MAX_MEMORY = Runtime.getRuntime().maxMemory() / 4;

  private final AwkProgram program;
  private final Control control = new Control();
  private final HostOptions given = new HostOptions();
  private final DialectOptions options = new DialectOptions();
  private final List<CommandLineAssignment> assignments = new ArrayList<>();
  private final List<Str> operands = new ArrayList<>();
  private final Map<String, AwkFunction> functions = new HashMap<>();

  private @Nullable Str header;
  private @Nullable RecordSink sink;
  private boolean sinkMayWait;
  private long timeoutNanos = Long.MAX_VALUE;
  private long callTimeoutNanos = Long.MAX_VALUE;
  private long maxMemory = DEFAULT_MAX_MEMORY;
  private boolean survivesErrors;
  private boolean runsRules = true;
  private @Nullable List<Str> commandLine;
  private boolean operandsAssign = true;
  private int threads = 1;
  private final List<Consumer<Interpreter>> additions = new ArrayList<>();
  private double activity;

  private volatile @Nullable Execution execution;
  private volatile @Nullable SessionWatch watch;

  AwkRun(AwkProgram program) {
    this.program = program;
  }

  /**
   * Standard input, which is the main input unless files are added. It is read ahead in large
   * blocks, and never closed.
   */
  public AwkRun input(InputStream stream) {
    given.input = Objects.requireNonNull(stream);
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
    return offer(name, unused -> file).operands(List.of(ExactText.encode(name)), operandsAssign);
  }

  /** Standard output, the script's commands' included. It is flushed, and never closed. */
  public AwkRun output(OutputStream stream) {
    given.output = Objects.requireNonNull(stream);
    sink = null;
    return this;
  }

  /**
   * Gives the listener each record of standard output as soon as it is printed, without its ORS. A
   * last record that has no ORS comes at the end. If the listener throws, the run fails.
   */
  public AwkRun outputRecords(Consumer<String> listener) {
    Objects.requireNonNull(listener);
    sink = (bytes, from, to) -> listener.accept(ExactText.decode(new Str(bytes, from, to)));
    return this;
  }

  /** The sink gets each record by the end of the session's call that prints it. */
  AwkRun outputRecordsInBlocks(RecordSink records) {
    sink = records;
    sinkMayWait = true;
    return this;
  }

  /** Standard error, which gets one write for each statement. It is never closed. */
  public AwkRun errors(OutputStream stream) {
    given.errors = Objects.requireNonNull(stream);
    return this;
  }

  /** Uses this process's three standard streams, and lets commands inherit them. */
  public AwkRun processStreams() {
    given.ownsProcess = true;
    return input(new FileInputStream(FileDescriptor.in))
        .output(new FileOutputStream(FileDescriptor.out))
        .errors(new FileOutputStream(FileDescriptor.err));
  }

  /** Passes output on after each statement, and not in large blocks. */
  public AwkRun lineBuffered() {
    given.lineBuffered = true;
    return this;
  }

  /**
   * ENVIRON, and what commands get. If LC_ALL, LC_CTYPE or LANG there names a locale that is not
   * UTF-8, text is counted in bytes. So it is when none is set, for a run from {@link
   * AwkArguments}.
   */
  public AwkRun environment(Map<String, String> variables) {
    given.environment = Map.copyOf(variables);
    options.takeLocale(given.environment, commandLine == null);
    return this;
  }

  /** Counts text in bytes, whatever the locale. */
  public AwkRun charactersAsBytes() {
    options.bytes = true;
    return this;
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
    options.readCsv(delimiter);
    return this;
  }

  /** Makes {@code print} write comma-separated values. */
  public AwkRun csvOutput() {
    options.output = new Csv(Str.of(","));
    return this;
  }

  /** Takes each input's first record as column names, for {@code $"name"}. */
  public AwkRun header() {
    options.header = true;
    return this;
  }

  /** Gives the column names as a line of input, for input that does not start with them. */
  public AwkRun header(byte[] line) {
    header = new Str(line.clone());
    return header();
  }

  /** As {@link #header()}, and starts the output with the names, those of new columns included. */
  public AwkRun printHeader() {
    options.printsHeader = true;
    return header();
  }

  /** Passes over this many lines at the start of each input, before any header. */
  public AwkRun skipLines(int count) {
    options.skipLines(count);
    return this;
  }

  /** Reads each line as JSON, whose values are {@code $"user"} or {@code $"tags.2"}. */
  public AwkRun jsonLines() {
    options.input = JsonLines.FORMAT;
    return this;
  }

  /** Makes {@code for (key in array)} visit keys in ascending order. */
  public AwkRun sortedKeys() {
    options.sortedKeys = true;
    return this;
  }

  /**
   * Lets the run use this many threads for a large file, with the same output as one gives. The
   * default is 1.
   */
  public AwkRun threads(int count) {
    if (count < 1) {
      throw new IllegalArgumentException("threads must be positive, not " + count);
    }
    threads = count;
    return this;
  }

  /** Lets the script read and write whatever files the locator finds for it. */
  public AwkRun allowFiles(FileLocator locator) {
    given.files = HostOptions.locator(locator);
    return this;
  }

  /** Lets the script run shell commands, which start in {@code directory}. */
  public AwkRun allowCommands(Path directory) {
    given.commandDirectory = directory;
    return this;
  }

  /**
   * Sets a variable before BEGIN, to a copy of the value as {@link AwkValue} describes. A variable
   * that the script never names is ignored.
   */
  public AwkRun variable(String name, @Nullable Object value) {
    return program.hasVariable(name)
        ? assign(new CommandLineAssignment(name, JavaValues.toAwk(value)))
        : this;
  }

  /** Lets the script call a Java function. One that the script defines itself comes first. */
  public AwkRun function(String name, AwkFunction function) {
    functions.put(name, Objects.requireNonNull(function));
    return this;
  }

  /** Gives the run a deadline this long after it starts, which ends it as {@link #cancel} does. */
  public AwkRun timeout(Duration time) {
    timeoutNanos = nanos(time);
    return this;
  }

  /** Gives each call of a session a deadline, so that the time between calls does not count. */
  public AwkRun callTimeout(Duration time) {
    callTimeoutNanos = nanos(time);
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
    maxMemory = limit;
    return this;
  }

  /**
   * Lets a session go on after an error in a pushed record or a called function. The call still
   * throws. What the script printed or assigned before the error stays so. An error in BEGIN or
   * END, a deadline and cancelling end the session all the same.
   */
  public AwkRun continueAfterErrors() {
    survivesErrors = true;
    return this;
  }

  /**
   * Sets aside up to so many records that cannot be parsed, or on which the main rules fail, and
   * tells the listener of each. Such a record prints nothing. What it has assigned before the error
   * stays so, and NR counts it. The run uses one thread.
   */
  public AwkRun allowBadRecords(long allowance, Consumer<RunException> listener) {
    if (allowance > 0) {
      additions.add(
          run ->
              run.allowBadRecords(
                  allowance,
                  fault -> listener.accept(new RunException(fault, run.position(), null))));
    }
    return this;
  }

  /** Lets the script print to streams of yours by name, even if it may open no file. */
  public AwkRun namedOutputs(NamedOutputs outputs) {
    additions.add(run -> run.state().streams.files.use(outputs::open));
    return this;
  }

  /** Runs no rule, not even BEGIN or END, for a session that only calls functions. */
  public AwkRun withoutRules() {
    runsRules = false;
    return this;
  }

  /** Keeps the environment from the script, though it still decides the locale. */
  AwkRun hideEnvironment() {
    given.hidesEnvironment = true;
    return this;
  }

  /**
   * Runs as the awk command with these words, to which an environment with no locale means bytes.
   */
  AwkRun asCommand(List<Str> words) {
    commandLine = words;
    return this;
  }

  AwkRun assign(CommandLineAssignment assignment) {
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
  AwkRun offer(String name, FileLocator locator) {
    given.namedInputs.put(name, HostOptions.locator(locator));
    return this;
  }

  /**
   * Runs the script to its end. It runs on a thread of its own, which has a deep stack. Calls to
   * the output streams come one at a time. Interrupting the caller cancels the run.
   *
   * @throws RunException if the script fails, a stream does, or the run is stopped
   */
  public RunResult execute() {
    Execution prepared = prepare(null, null);
    new WholeRun(prepared, runsRules).execute(timeoutNanos);
    return new RunResult(prepared.interpreter());
  }

  /**
   * Runs the script until it waits for a pushed record or has no more to do. If the run has an
   * input of its own, the script reads all of that instead.
   *
   * @throws RunException if the script fails before then
   */
  public AwkSession start() {
    return session(true).begin(runsRules);
  }

  /**
   * As {@link #start}, for a session that is pushed pieces of text, which RS divides as it would a
   * pipe's. As with {@link #execute}, the script calls your streams on a thread of its own.
   */
  public AwkSession startOnText() {
    return session(false).begin(runsRules);
  }

  /**
   * Starts a session that returns what the script prints for each record.
   *
   * @throws RunException if BEGIN fails
   */
  public RecordTransformer transformer() {
    return new RecordTransformer(this);
  }

  AwkSession session(boolean takesRecords) {
    ScriptThread thread =
        !takesRecords || program.needsOwnThread() ? new ScriptThread(control) : null;
    SessionSteps steps = new SessionSteps(thread, takesRecords, survivesErrors);
    Execution prepared = prepare(steps, takesRecords ? thread : null);
    steps.attach(prepared);
    SessionWatch own = new SessionWatch(prepared, thread, timeoutNanos, callTimeoutNanos);
    watch = own;
    return new AwkSession(program, steps, own);
  }

  private Execution prepare(@Nullable SessionSteps steps, @Nullable ScriptThread thread) {
    if (execution != null) {
      throw new IllegalStateException("a run can be executed only once");
    }
    RecordDivider records = sink == null ? null : divider(sink);
    Dialect dialect = options.dialect(program.language());
    RecordSource pushed = given.input == null ? steps : null;
    Host host = given.host(pushed, records, records != null && dividesEachStatement());
    Interpreter interpreter =
        new Interpreter(
            program.program(),
            thread == null ? host : thread.calledOnCaller(host),
            dialect,
            control);
    interpreter.setOperands(operands, operandsAssign);
    interpreter.setCommandLine(commandLine == null ? operands : commandLine);

    if (header != null) {
      interpreter.setHeader(header);
    }
    for (Consumer<Interpreter> addition : additions) {
      addition.accept(interpreter);
    }
    if (threads > 1 && !(records != null && maySetOrs())) {
      interpreter.use(new Threading(threads, steps == null));
    }
    for (String name : functions.keySet()) {
      HostFunction function = new JavaFunction(name, functions.get(name));
      interpreter.define(name, thread == null ? function : thread.calledOnCaller(function));
    }

    Execution prepared = new Execution(interpreter, assignments, control, records, maxMemory);
    execution = prepared;
    return prepared;
  }

  private RecordDivider divider(RecordSink records) {
    return RecordDivider.at(
        records,
        () -> interpreter().outputRecordSeparator(),
        options.output == Lines.PLAIN ? null : () -> interpreter().outputFieldSeparator());
  }

  /**
   * Whether output must reach the sink after each statement, while ORS and OFS are as they were.
   */
  private boolean dividesEachStatement() {
    return !sinkMayWait || maySetOrs() || options.output != Lines.PLAIN;
  }

  private boolean maySetOrs() {
    return program.program().facts().sees(SpecialVariable.ORS)
        || operands.stream().anyMatch(operand -> operand.toString().contains("ORS="))
        || assignments.stream().anyMatch(assignment -> assignment.name().equals("ORS"));
  }

  private Interpreter interpreter() {
    Execution running = execution;
    if (running == null) {
      throw new IllegalStateException("the run has not started");
    }
    return running.interpreter();
  }

  /** Ends the run soon, with a {@link RunException}. Any thread may call this, at any time. */
  public void cancel() {
    cancel(Control.CANCELLED);
  }

  /** As {@link #cancel()}, with the words that the exception gives beside the script's line. */
  public void cancel(String reason) {
    control.stop(reason);
    SessionWatch session = watch;
    if (session != null) {
      session.watch();
    }
  }

  /** Whether the script has looped, called or read since any thread last asked. */
  public boolean hasProgressed() {
    return control.hasProgressed();
  }

  /** Whether the script has read a record or printed since any thread last asked. */
  public synchronized boolean hasReadOrPrinted() {
    Execution running = execution;
    double before = activity;
    activity = running == null ? 0 : running.interpreter().activity();
    return activity != before;
  }

  /**
   * OFS as the script has it now, for an output stream that divides rows into fields.
   *
   * @throws IllegalStateException if the run has not started
   */
  public byte[] outputFieldSeparator() {
    return interpreter().outputFieldSeparator().toByteArray();
  }
}
