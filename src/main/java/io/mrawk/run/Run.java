package io.mrawk.run;

import io.mrawk.analysis.SpecialVariable;
import io.mrawk.eval.CommandLineAssignment;
import io.mrawk.eval.HostFunction;
import io.mrawk.eval.RunState;
import io.mrawk.host.Host;
import io.mrawk.host.RecordSink;
import io.mrawk.profile.Profile;
import io.mrawk.profile.Profiler;
import io.mrawk.runtime.Control;
import io.mrawk.runtime.Option;
import io.mrawk.runtime.Options;
import io.mrawk.syntax.Rule;
import io.mrawk.text.Str;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One run of a script: set it up, and then execute it or start a session on it, once. */
public final class Run {
  public final CompiledScript script;
  public final Host host;
  public final Options options;
  public final List<CommandLineAssignment> assignments = new ArrayList<>();
  public final List<Str> operands = new ArrayList<>();
  public final Map<String, HostFunction> functions = new HashMap<>();

  /** What gets standard output in place of the host's stream, divided at ORS. */
  public @Nullable RecordSink records;

  /** Whether those records may wait until the end of the session's call that prints them. */
  public boolean recordsMayWait;

  public long timeoutNanos = Long.MAX_VALUE;
  public long callTimeoutNanos = Long.MAX_VALUE;
  public long maxMemory = Long.MAX_VALUE;
  public boolean survivesErrors;
  public boolean runsRules = true;

  /** The command line, if the run has one. */
  @Nullable List<Str> words;

  boolean isSession;
  public final Control control = new Control();
  long badRecordAllowance;
  @Nullable Consumer<Failure> badRecordListener;
  private boolean hasUtf8Locale = true;
  private double activity;
  private volatile @Nullable Execution execution;
  private volatile @Nullable SessionWatch watch;

  public Run(CompiledScript script, Host host, Options options) {
    this.script = script;
    this.host = host;
    this.options = options;
  }

  /**
   * Gives ENVIRON and the locale. To the awk command, an environment with no locale means bytes.
   */
  public void useEnvironment(Map<String, String> variables) {
    host.environment = options.has(Option.SANDBOX) ? Map.of() : Map.copyOf(variables);
    String locale = "";
    for (String name : List.of("LC_ALL", "LC_CTYPE", "LANG")) {
      locale = locale.isEmpty() ? variables.getOrDefault(name, "") : locale;
    }
    hasUtf8Locale =
        locale.isEmpty()
            ? words == null
            : locale.toLowerCase(Locale.ROOT).replace("-", "").contains("utf8");
  }

  /** Sets aside up to so many records on which the script fails, and tells the listener of each. */
  public void allowBadRecords(long allowance, Consumer<Failure> listener) {
    if (allowance > 0) {
      badRecordAllowance = allowance;
      badRecordListener = listener;
    }
  }

  /**
   * Runs the script to its end, on a thread of its own that has a deep stack, and returns its exit
   * status.
   */
  public int execute() {
    Execution prepared = prepare(null);
    new WholeRun(prepared, runsRules).execute(timeoutNanos);
    return prepared.state().exitStatus;
  }

  /**
   * A session that has yet to begin. It reads what is pushed, unless the host has an input.
   *
   * @param takesRecords whether each push is one record, and not a piece of text that RS divides
   */
  public Session session(boolean takesRecords, boolean hasOwnInput) {
    isSession = true;
    Session session = new Session(this, takesRecords, hasOwnInput);
    watch = session.watch;
    return session;
  }

  Execution prepare(@Nullable ScriptThread thread) {
    if (execution != null) {
      throw new IllegalStateException("a run can be executed only once");
    }
    try {
      options.requireConsistent();
    } catch (IllegalArgumentException e) {
      throw new IllegalStateException(e.getMessage(), e);
    }
    if (!hasUtf8Locale) {
      options.set(Option.CHARACTERS_AS_BYTES);
    }
    Execution prepared = new Execution(this, thread);
    execution = prepared;
    return prepared;
  }

  /** Ends the run soon, with a failure that gives the reason. Any thread may call this. */
  public void cancel(String reason) {
    control.stop(reason);
    SessionWatch session = watch;
    if (session != null) {
      session.watch();
    }
  }

  public void cancel() {
    cancel(Control.CANCELLED);
  }

  /** Whether the script has read a record or printed since any thread last asked. */
  public synchronized boolean hasReadOrPrinted() {
    Execution running = execution;
    double before = activity;
    if (running != null) {
      RunState state = running.state();
      activity =
          state.numbers[SpecialVariable.NR.slot()] + (double) state.streams.standardOutput.total();
    }
    return activity != before;
  }

  /** What a run of a {@linkplain CompiledScript#profiled profiled} script has done so far. */
  public Profile profile() {
    Execution running = execution;
    Profiler profiler = running == null ? null : running.profiler;
    return profiler == null ? new Profile(script.facts()) : profiler.profile();
  }

  /** Whether the script has left its input for END. Any thread may ask. */
  public boolean hasReachedEnd() {
    return state().phase == Rule.Kind.END;
  }

  /** OFS as the script has it now. */
  public Str outputFieldSeparator() {
    return state().settings.outputFieldSeparator;
  }

  /** Throws IllegalStateException if the run has not started. */
  public RunState state() {
    Execution running = execution;
    if (running == null) {
      throw new IllegalStateException("the run has not started");
    }
    return running.state();
  }
}
