package io.mrawk.run;

import io.mrawk.analysis.DeepStack;
import io.mrawk.analysis.SpecialVariable;
import io.mrawk.analysis.parallel.Way;
import io.mrawk.eval.CommandLineAssignment;
import io.mrawk.eval.Globals;
import io.mrawk.eval.HostFunction;
import io.mrawk.eval.Interpreter;
import io.mrawk.eval.RunState;
import io.mrawk.eval.builtin.ExtensionCalls;
import io.mrawk.host.Host;
import io.mrawk.host.RecordDivider;
import io.mrawk.parallel.Threading;
import io.mrawk.profile.Profiler;
import io.mrawk.runtime.Control;
import io.mrawk.runtime.Fault;
import io.mrawk.runtime.Option;
import io.mrawk.syntax.Span;
import io.mrawk.text.LimitException;
import io.mrawk.text.MemoryLimit;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The phases of one run, and what its failures mean. It runs on whichever thread calls it. */
final class Execution {

  static final String TIMED_OUT = "the run reached its deadline";

  final Control control;

  /** Null if the run may take the whole heap. */
  final @Nullable MemoryLimit memory;

  final Interpreter interpreter;
  private final List<CommandLineAssignment> assignments;

  private final @Nullable RecordDivider records;

  /** Null unless the script is profiled and has begun. */
  volatile @Nullable Profiler profiler;

  /** Whether the main rules want more records. */
  boolean isReading;

  /** After a failure, whether that is where it was. */
  boolean isInBeginOrEnd = true;

  /** With a thread, the script runs there and the host's own code on the caller's. */
  Execution(Run run, @Nullable ScriptThread thread) {
    assignments = run.assignments;
    control = run.control;
    Host host = run.host;
    boolean isCsv = run.options.has(Option.CSV_OUTPUT);
    records =
        run.records == null
            ? null
            : RecordDivider.at(
                run.records,
                () -> state().settings.outputRecordSeparator,
                isCsv ? run::outputFieldSeparator : null);
    if (records != null) {
      host.output = records;
      // Output must reach the divider while ORS and OFS are as they were when it was printed.
      host.lineBuffered |= !run.recordsMayWait || isCsv || maySetOrs(run);
    }
    host.lineBuffered |= run.options.has(Option.INTERACTIVE);
    if (thread != null) {
      thread.callOnCaller(host);
    }
    RunState state = new RunState(run.script.program, host, run.options, control);
    interpreter = new Interpreter(state);
    memory = run.maxMemory == Long.MAX_VALUE ? null : new MemoryLimit(run.maxMemory, state.memory);
    setUp(run, thread);
  }

  private void setUp(Run run, @Nullable ScriptThread thread) {
    RunState state = state();
    if (!state.program.names().loadedFunctions().isEmpty()) {
      ExtensionCalls.defineVariables(state);
    }
    interpreter.setArguments(run.operands, run.words == null ? run.operands : run.words);
    Consumer<Failure> listener = run.badRecordListener;
    if (listener != null) {
      interpreter.allowBadRecords(
          run.badRecordAllowance,
          fault -> listener.accept(Failure.inRun(fault, interpreter.position(), null)));
    }
    int threads = run.options.number(Option.THREADS);
    // Threads pass on text, and only once a whole chunk has been run.
    // After an error in a step, the sums of the rest of its chunk have already been added.
    if (threads > 1
        && !run.survivesErrors
        && run.host.rows == null
        && !(records != null && maySetOrs(run))) {
      state.input.threads =
          new Threading(state, run.script.parts(Way.THREADS, false), threads, !run.isSession);
    }
    for (Map.Entry<String, HostFunction> named : run.functions.entrySet()) {
      HostFunction function = named.getValue();
      state.nodes.hostFunctions.put(
          named.getKey(), thread == null ? function : thread.calledOnCaller(function));
    }
  }

  private static boolean maySetOrs(Run run) {
    return run.script.facts().sees(SpecialVariable.ORS)
        || run.operands.stream().anyMatch(operand -> operand.toString().contains("ORS="))
        || run.assignments.stream().anyMatch(assignment -> assignment.name().equals("ORS"));
  }

  RunState state() {
    return interpreter.state;
  }

  /** Sets the variables. With the rules, runs BEGIN too, and END if no input is wanted. */
  void begin(boolean runsRules) {
    if (state().program.facts().sites != null) {
      profiler = Profiler.start(state());
    }
    control.poll();
    for (CommandLineAssignment assignment : assignments) {
      Globals.assign(state(), assignment.name(), assignment.value());
    }
    isReading = runsRules && interpreter.begin();
    if (runsRules && !isReading) {
      interpreter.end();
    }
    isInBeginOrEnd = false;
  }

  /** Runs the main rules on the records that there are, and END if those were the last. */
  void process() {
    if (isReading && !interpreter.process()) {
      isReading = false;
      isInBeginOrEnd = true;
      interpreter.end();
      isInBeginOrEnd = false;
    }
  }

  /**
   * Closes all that the script opened. Returns the first failure, since later ones follow from it.
   */
  @Nullable Throwable close(@Nullable Throwable earlier) {
    if (control.stopReason() != null) {
      state().streams.unblock();
    }
    // An interrupt that has done its work must not spoil the last writes.
    boolean interrupted = Thread.interrupted();
    try {
      interpreter.close();
      control.poll();
      if (records != null) {
        records.finish();
      }
      return earlier;
    } catch (Throwable e) {
      return earlier == null ? explain(e) : earlier;
    } finally {
      if (profiler != null) {
        profiler.stop();
      }
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** What the host is to be thrown: a Failure, or an Error that is not the script's doing. */
  Throwable explain(Throwable cause) {
    if (cause instanceof OutOfMemoryError full) {
      state().memory.dropVariables();
      return Failure.outOfMemory(Failure.Stage.RUN, full);
    }
    if (cause instanceof Error && !(cause instanceof StackOverflowError)) {
      return cause;
    }
    String stopReason = control.stopReason();
    return Failure.inRun(asFault(cause, stopReason), interpreter.position(), stopReason);
  }

  private static Fault asFault(Throwable cause, @Nullable String stopReason) {
    if (stopReason != null && !(cause instanceof Fault && stopReason.equals(cause.getMessage()))) {
      Fault stopped = new Fault(stopReason, cause);
      Span span = cause instanceof Fault fault ? fault.span() : null;
      return span == null ? stopped : stopped.at(span);
    }
    if (cause instanceof Fault fault) {
      return fault;
    }
    if (cause instanceof LimitException) {
      return new Fault(String.valueOf(cause.getMessage()));
    }
    return cause instanceof StackOverflowError
        ? new Fault(
            "the script nests deeper than the stack's limit of " + (DeepStack.BYTES >> 20) + " MB")
        : new Fault(cause.toString(), cause);
  }

  /** One try at freeing a stopped run. Says whether it is time to interrupt its thread too. */
  boolean unblock(long millisSinceStop) {
    state().streams.unblock();
    // An interrupt closes any channel of the host's that is in use, so it is not the first resort.
    return millisSinceStop >= 100;
  }

  /** Starts a daemon thread with the stack for deep recursion. */
  static Thread startThread(Runnable work) {
    Thread thread = new Thread(null, work, "mrawk", DeepStack.BYTES);
    thread.setDaemon(true);
    try {
      thread.start();
    } catch (OutOfMemoryError e) {
      throw Failure.outOfMemory(Failure.Stage.RUN, e);
    }
    return thread;
  }
}
