package io.mrawk.eval;

import io.mrawk.analysis.SpecialVariable;
import io.mrawk.runtime.AwkArray;
import io.mrawk.runtime.Columns;
import io.mrawk.runtime.Control;
import io.mrawk.runtime.Csv;
import io.mrawk.runtime.Dialect;
import io.mrawk.runtime.Host;
import io.mrawk.runtime.InputStr;
import io.mrawk.runtime.RecordReader;
import io.mrawk.runtime.Tag;
import io.mrawk.runtime.Value;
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

  private final Frame frame;

  public Interpreter(Program program, Host host, Dialect dialect, Control control) {
    frame = new Frame(program, host, dialect, control);
    if (dialect.header()) {
      frame.columns = new Columns(Str.EMPTY, frame.settings.splitter());
    }
    if (dialect.csvOutput()) {
      assign("OFS", Value.of(","));
    }
  }

  /** Sets ARGV from element 1 on, and ARGC. If they may not assign, all operands are files. */
  public void setOperands(List<Str> operands, boolean mayAssign) {
    frame.input.operandsAssign = mayAssign;
    AwkArray arguments = frame.specials.array(SpecialVariable.ARGV);
    arguments.put(0, commandName());
    for (Str operand : operands) {
      arguments.put(arguments.size(), Value.of(new InputStr(operand)));
    }
    frame.specials.set(SpecialVariable.ARGC, arguments.size());
  }

  /** Has the input read as CSV. */
  public void setCsvDelimiter(Str delimiter) {
    frame.settings.readAs(new Csv(delimiter));
  }

  /** Sets PROCINFO["argv"] from element 1 on. */
  public void setCommandLine(List<Str> words) {
    if (frame.program.facts().sees(SpecialVariable.PROCINFO)) {
      AwkArray all = new AwkArray(true);
      all.put(0, commandName());
      for (Str word : words) {
        all.put(all.size(), Value.of(word));
      }
      frame.specials.describe("argv", new Value(all, 0));
    }
  }

  private Value commandName() {
    return Value.of(frame.language == Language.MAWK ? "mawk" : "mrawk");
  }

  /** Gives the column names for input that does not start with them. */
  public void setHeader(Str header) {
    frame.input.giveHeader(header);
  }

  public void assign(String name, Value value) {
    Globals.assign(frame, name, value);
  }

  public Value variable(String name) {
    return Globals.read(frame, name);
  }

  public void define(String name, HostFunction function) {
    frame.hostFunctions.put(name, function);
  }

  /** The globals that the script names, other than awk's own. */
  public List<String> variableNames() {
    List<String> globals = frame.program.names().globals();
    return globals.subList(SPECIAL_COUNT, globals.size());
  }

  public void setRecord(Str record) {
    frame.record.set(record.bytes, record.start, record.end);
  }

  @Override
  public long bytesHeld() {
    return frame.bytesHeld();
  }

  /** ORS. */
  public Str outputRecordSeparator() {
    return frame.settings.outputRecordSeparator;
  }

  /** OFS. */
  public Str outputFieldSeparator() {
    return frame.settings.outputFieldSeparator;
  }

  /** A number that changes as records are read and printed. Any thread may call this. */
  public double activity() {
    return frame.numbers[SpecialVariable.NR.slot()] + (double) frame.streams.standardOutput.total();
  }

  /** Calls a function that the script defines; null if the function exits. */
  public @Nullable Value call(String name, List<Value> arguments) {
    Function function = Objects.requireNonNull(frame.program.function(name));
    Value[] result = new Value[1];
    Rule.Kind outer = frame.phase;
    frame.phase = Rule.Kind.BEGIN;
    try {
      frame.run(
          called -> {
            result[0] = function.call(called, arguments);
            return Flow.NORMAL;
          });
    } finally {
      frame.phase = outer;
    }
    return result[0];
  }

  public int exitStatus() {
    return frame.exitStatus;
  }

  /** Runs BEGIN, and says whether the script goes on to read its input. */
  public boolean begin() {
    return runRules(Rule.Kind.BEGIN) != Flow.EXIT && frame.program.facts().hasInputRules();
  }

  /** Runs the main rules on the records that there are, and says whether more may come. */
  public boolean process() {
    Flow flow;
    do {
      flow = runRules(Rule.Kind.MAIN);
      flow = flow == Flow.NEXT_FILE ? frame.run(new EndFile()) : flow;
    } while (flow == Flow.NEXT);
    return flow != Flow.EXIT && !frame.input.hasEnded();
  }

  /** Runs END. */
  public void end() {
    runRules(Rule.Kind.END);
  }

  private Flow runRules(Rule.Kind kind) {
    Stmt rules = frame.program.rules(kind);
    frame.phase = kind;
    return rules == null ? Flow.NORMAL : frame.run(rules);
  }

  private record EndFile() implements Stmt {
    @Override
    public Flow execute(Frame frame) {
      frame.input.endFile();
      return Flow.NEXT;
    }
  }

  /** Flushes and closes all that the script opened, and waits for its commands. */
  public void close() {
    try {
      frame.streams.closeAll();
    } finally {
      frame.input.finish();
    }
  }

  /**
   * Lets go of the script's variables, to leave room for reporting a full heap. It must not
   * allocate.
   */
  public void dropVariables() {
    Arrays.fill(frame.values, SPECIAL_COUNT, frame.values.length, Tag.UNSET);
    frame.result = Tag.UNSET;
  }

  /** Frees a stopped run from the command or FIFO that it waits on. Any thread may call this. */
  public void unblock() {
    frame.streams.unblock();
  }

  /** Refuses all further writes to the host's streams. Any thread may call this. */
  public void cutOff() {
    frame.streams.cutOff();
  }

  public void flush() {
    frame.streams.standardOutput.flush();
  }

  /** Where the run is in its main input; null if it has read none. */
  public @Nullable Position position() {
    long inFile = (long) frame.specials.value(SpecialVariable.FNR).toNumber();
    if (inFile == 0) {
      return null;
    }
    RecordReader reader = frame.input.current();
    return new Position(
        frame.specials.text(SpecialVariable.FILENAME).toString(),
        inFile,
        (long) frame.specials.value(SpecialVariable.NR).toNumber(),
        reader == null ? -1 : reader.recordOffset(),
        frame.record.text());
  }

  /** Whether a fault lies in the script's text. */
  public static boolean isInScript(@Nullable Span span) {
    return span != null && span.source() != Program.NOWHERE.source();
  }

  /** FILENAME, FNR, NR, the record's byte offset or -1 past the input's end, and the record. */
  public record Position(
      String name, long recordInFile, long recordNumber, long offset, Str record) {}
}
