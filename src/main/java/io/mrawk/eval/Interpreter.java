package io.mrawk.eval;

import io.mrawk.analysis.SpecialVariable;
import io.mrawk.row.RowSource;
import io.mrawk.runtime.Fault;
import io.mrawk.runtime.value.AwkArray;
import io.mrawk.runtime.value.InputStr;
import io.mrawk.runtime.value.Value;
import io.mrawk.syntax.Rule;
import io.mrawk.text.Language;
import io.mrawk.text.LimitException;
import io.mrawk.text.Str;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Runs a program's rules, one phase at a time. It throws {@link Fault} for the script's mistakes.
 */
public final class Interpreter {
  public final RunState state;

  /** What runs in the place of END, in a task that does only a share of that. */
  public @Nullable Stmt ownEnd;

  public Interpreter(RunState state) {
    this.state = state;
    Str delimiter = state.streams.sources.output.delimiter();
    if (delimiter != null) {
      state.specials.assign(SpecialVariable.OFS, Value.of(delimiter));
    }
  }

  /** Sets ARGV and ARGC from the operands, and PROCINFO["argv"] from all of the command line. */
  public void setArguments(List<Str> operands, List<Str> words) {
    Value command = Value.of(state.language == Language.MAWK ? "mawk" : "mrawk");
    AwkArray arguments = state.specials.array(SpecialVariable.ARGV);
    arguments.put(0, command);
    for (Str operand : operands) {
      arguments.put(arguments.size(), Value.of(new InputStr(operand)));
    }
    state.specials.set(SpecialVariable.ARGC, arguments.size());
    if (state.program.facts().sees(SpecialVariable.PROCINFO)) {
      AwkArray all = new AwkArray(true);
      all.put(0, command);
      for (Str word : words) {
        all.put(all.size(), Value.of(word));
      }
      state.specials.describe("argv", new Value(all, 0));
    }
  }

  /** Lets the main rules fail on so many records. Call this before BEGIN. */
  public void allowBadRecords(long allowance, BadRecords.Listener listener) {
    state.input.badRecords = new BadRecords(state, allowance, listener);
  }

  /** Calls a function that the script defines; null if the function exits. */
  public @Nullable Value call(String name, List<Value> arguments) {
    Function function = Objects.requireNonNull(state.program.functions().get(name));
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

  /** Runs BEGIN, and says whether the script goes on to read its input. */
  public boolean begin() {
    return runRules(Rule.Kind.BEGIN) != Flow.EXIT && state.program.facts().hasInputRules();
  }

  /** Runs the main rules on the records that there are, and says whether more may come. */
  public boolean process() {
    BadRecords badRecords = state.input.badRecords;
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
    state.header.printIfMissing();
    if (ownEnd == null) {
      runRules(Rule.Kind.END);
    } else {
      state.phase = Rule.Kind.END;
      state.run(ownEnd);
    }
  }

  private Flow runRules(Rule.Kind kind) {
    Stmt rules = state.program.rules().get(kind);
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

  /** Where the run is in its main input; null if it has read none. */
  public @Nullable Position position() {
    long inFile = (long) state.specials.value(SpecialVariable.FNR).toNumber();
    if (inFile == 0) {
      return null;
    }
    RowSource source = state.input.current();
    return new Position(
        state.specials.text(SpecialVariable.FILENAME).toString(),
        inFile,
        (long) state.specials.value(SpecialVariable.NR).toNumber(),
        source == null ? -1 : source.offset(),
        recordToShow());
  }

  /** A row that is decoded only on demand may turn out to be damaged, or too large. */
  private Str recordToShow() {
    try {
      return state.record.text();
    } catch (Fault | LimitException unreadable) {
      return Str.EMPTY;
    }
  }

  /** FILENAME, FNR, NR, the record's byte offset or -1 past the input's end, and the record. */
  public record Position(
      String name, long recordInFile, long recordNumber, long offset, Str record) {}
}
