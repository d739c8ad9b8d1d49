package io.mrawk.eval;

import io.mrawk.analysis.SpecialVariable;
import io.mrawk.eval.builtin.ExtensionCalls;
import io.mrawk.eval.node.Flow;
import io.mrawk.eval.node.Stmt;
import io.mrawk.runtime.Control;
import io.mrawk.runtime.Dialect;
import io.mrawk.runtime.Fault;
import io.mrawk.runtime.Host;
import io.mrawk.runtime.Regexes;
import io.mrawk.runtime.record.RecordReader;
import io.mrawk.runtime.value.AwkArray;
import io.mrawk.runtime.value.InputStr;
import io.mrawk.runtime.value.Tag;
import io.mrawk.runtime.value.Value;
import io.mrawk.syntax.Rule;
import io.mrawk.syntax.Span;
import io.mrawk.text.Language;
import io.mrawk.text.MemoryLimit;
import io.mrawk.text.Str;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One run of a program. Its methods throw {@code Fault} for whatever is the script's doing. */
public final class Interpreter implements MemoryLimit.Holder {
  private static final int SPECIAL_COUNT = SpecialVariable.values().length;

  private final RunState state;
  private @Nullable BadRecords badRecords;

  public Interpreter(Program program, Host host, Dialect dialect, Control control) {
    state = new RunState(program, host, dialect, control);
    if (!program.names().loadedFunctions().isEmpty()) {
      ExtensionCalls.defineVariables(state);
    }
    Str delimiter = dialect.output().delimiter();
    if (delimiter != null) {
      assign("OFS", Value.of(delimiter));
    }
  }

  /** Sets ARGV from element 1 on, and ARGC. If they may not assign, all operands are files. */
  public void setOperands(List<Str> operands, boolean mayAssign) {
    state.input.operandsAssign = mayAssign;
    AwkArray arguments = state.specials.array(SpecialVariable.ARGV);
    arguments.put(0, commandName());
    for (Str operand : operands) {
      arguments.put(arguments.size(), Value.of(new InputStr(operand)));
    }
    state.specials.set(SpecialVariable.ARGC, arguments.size());
  }

  public void use(Threading threading) {
    state.input.use(threading);
  }

  /** Lets the main rules fail on so many records. Call this before BEGIN. */
  public void allowBadRecords(long allowance, BadRecords.Listener listener) {
    badRecords = new BadRecords(state, allowance, listener);
    state.input.use(badRecords);
  }

  /** For the classes that run parts of the input. */
  public RunState state() {
    return state;
  }

  /** Sets PROCINFO["argv"] from element 1 on. */
  public void setCommandLine(List<Str> words) {
    if (state.program.facts().sees(SpecialVariable.PROCINFO)) {
      AwkArray all = new AwkArray(true);
      all.put(0, commandName());
      for (Str word : words) {
        all.put(all.size(), Value.of(word));
      }
      state.specials.describe("argv", new Value(all, 0));
    }
  }

  private Value commandName() {
    return Value.of(state.language == Language.MAWK ? "mawk" : "mrawk");
  }

  /** Gives the column names for input that does not start with them. */
  public void setHeader(Str header) {
    state.input.giveHeader(header);
  }

  public void assign(String name, Value value) {
    Globals.assign(state, name, value);
  }

  public Value variable(String name) {
    return Globals.read(state, name);
  }

  public void define(String name, HostFunction function) {
    state.hostFunctions.put(name, function);
  }

  /** The globals that the script names, other than awk's own. */
  public List<String> variableNames() {
    List<String> globals = state.program.names().globals();
    return globals.subList(SPECIAL_COUNT, globals.size());
  }

  public void setRecord(Str record) {
    state.record.set(record.bytes, record.start, record.end);
  }

  @Override
  public long bytesHeld() {
    return state.bytesHeld();
  }

  /** The run's matchers, which a later run may {@link Regexes#adopt}. */
  public Regexes regexes() {
    return state.regexes;
  }

  /** ORS. */
  public Str outputRecordSeparator() {
    return state.settings.outputRecordSeparator;
  }

  /** OFS. */
  public Str outputFieldSeparator() {
    return state.settings.outputFieldSeparator;
  }

  /** A number that changes as records are read and printed. Any thread may call this. */
  public double activity() {
    return state.numbers[SpecialVariable.NR.slot()] + (double) state.streams.standardOutput.total();
  }

  /** Calls a function that the script defines; null if the function exits. */
  public @Nullable Value call(String name, List<Value> arguments) {
    Function function = Objects.requireNonNull(state.program.function(name));
    Value[] result = new Value[1];
    Rule.Kind outer = state.phase;
    state.phase = Rule.Kind.BEGIN;
    try {
      state.run(
          called -> {
            result[0] = function.call(called, arguments);
            return Flow.NORMAL;
          });
    } finally {
      state.phase = outer;
    }
    return result[0];
  }

  public int exitStatus() {
    return state.exitStatus;
  }

  /** Runs BEGIN, and says whether the script goes on to read its input. */
  public boolean begin() {
    return runRules(Rule.Kind.BEGIN) != Flow.EXIT && state.program.facts().hasInputRules();
  }

  /** Runs the main rules on the records that there are, and says whether more may come. */
  public boolean process() {
    Flow flow;
    do {
      flow = badRecords == null ? runRules(Rule.Kind.MAIN) : runPastBadRecord(badRecords);
      flow = flow == Flow.NEXT_FILE ? state.run(new EndFile()) : flow;
    } while (flow == Flow.NEXT);
    return flow != Flow.EXIT && !state.input.hasEnded();
  }

  private Flow runPastBadRecord(BadRecords watch) {
    try {
      return runRules(Rule.Kind.MAIN);
    } catch (Fault fault) {
      watch.setAside(fault);
      return Flow.NEXT;
    } finally {
      watch.finish();
    }
  }

  /** Runs END. */
  public void end() {
    if (state.header != null) {
      state.header.printIfDue();
    }
    runRules(Rule.Kind.END);
  }

  private Flow runRules(Rule.Kind kind) {
    Stmt rules = state.program.rules(kind);
    state.phase = kind;
    return rules == null ? Flow.NORMAL : state.run(rules);
  }

  private record EndFile() implements Stmt {
    @Override
    public Flow execute(RunState state) {
      state.input.endFile();
      return Flow.NEXT;
    }
  }

  /** Flushes and closes all that the script opened, and waits for its commands. */
  public void close() {
    try {
      state.streams.closeAll();
    } finally {
      state.input.finish();
    }
  }

  /**
   * Lets go of the script's variables, to leave room for reporting a full heap. It must not
   * allocate.
   */
  public void dropVariables() {
    Arrays.fill(state.values, SPECIAL_COUNT, state.values.length, Tag.UNSET);
    state.result = Tag.UNSET;
  }

  /** Frees a stopped run from the command or FIFO that it waits on. Any thread may call this. */
  public void unblock() {
    state.streams.unblock();
  }

  /** Refuses all further writes to the host's streams. Any thread may call this. */
  public void cutOff() {
    state.streams.cutOff();
  }

  public void flush() {
    state.streams.standardOutput.flush();
  }

  /** Where the run is in its main input; null if it has read none. */
  public @Nullable Position position() {
    long inFile = (long) state.specials.value(SpecialVariable.FNR).toNumber();
    if (inFile == 0) {
      return null;
    }
    RecordReader reader = state.input.current();
    return new Position(
        state.specials.text(SpecialVariable.FILENAME).toString(),
        inFile,
        (long) state.specials.value(SpecialVariable.NR).toNumber(),
        reader == null ? -1 : reader.recordOffset(),
        state.record.text());
  }

  /** Whether a fault lies in the script's text. */
  public static boolean isInScript(@Nullable Span span) {
    return span != null && span.source() != Program.NOWHERE.source();
  }

  /** FILENAME, FNR, NR, the record's byte offset or -1 past the input's end, and the record. */
  public record Position(
      String name, long recordInFile, long recordNumber, long offset, Str record) {}
}
