package io.mrawk.eval;

import io.mrawk.analysis.SpecialVariable;
import io.mrawk.format.TextSource;
import io.mrawk.row.Row;
import io.mrawk.row.RowSource;
import io.mrawk.runtime.Fault;
import io.mrawk.runtime.Option;
import io.mrawk.runtime.SystemErrors;
import io.mrawk.runtime.stream.FolderListing;
import io.mrawk.runtime.stream.IsDirectoryException;
import io.mrawk.runtime.value.AwkArray;
import io.mrawk.runtime.value.Value;
import io.mrawk.syntax.Rule;
import io.mrawk.text.ExactText;
import io.mrawk.text.Str;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** The records of the operands in ARGV, or of standard input if none is a file. */
public final class MainInput {
  private static final int NR = SpecialVariable.NR.slot();
  private static final int FNR = SpecialVariable.FNR.slot();
  private static final Str STANDARD_INPUT = Str.of("-");

  public @Nullable InputThreads threads;

  /**
   * Has the threads asked again about the current input, at the latest when a buffer is used up.
   */
  public boolean asksThreadsAgain;

  @Nullable BadRecords badRecords;

  /** The files of the current operand that are still to come, if it is a folder. */
  public final Queue<Str> waitingFiles = new ArrayDeque<>();

  private final RunState state;
  private final boolean setsTerminator;
  private @Nullable RowSource current;

  /** The same, once there is nothing to do for a record but to read it. */
  private @Nullable RowSource plain;

  /** The same again, if it is plain text and the script does not look at RT. */
  private @Nullable TextSource plainText;

  private long nextOperand = 1;
  private boolean sawFile;
  private boolean finished;

  MainInput(RunState state) {
    this.state = state;
    setsTerminator = state.program.facts().sees(SpecialVariable.RT);
  }

  /** Makes a part of a file all the input that there is. */
  public void readOnly(RowSource part) {
    current = part;
    settle(part);
    finished = true;
  }

  /** Lets go of a part that has been read. */
  void forget() {
    current = null;
    settle(null);
  }

  private void settle(@Nullable RowSource source) {
    plain = source;
    plainText =
        source instanceof TextSource text && text.isPlainText() && !setsTerminator ? text : null;
  }

  /** The input being read, if any. */
  @Nullable RowSource current() {
    return current;
  }

  /** Makes the next record {@code $0}; false if there is none, or none yet. */
  public boolean nextRecord() {
    Row row = plainText == null ? null : plainText.nextInBuffer();
    if (row == null) {
      return nextOfAnyKind();
    }
    count();
    state.record.set(row);
    return true;
  }

  private void count() {
    state.numbers[NR]++;
    state.numbers[FNR]++;
  }

  /** Whether a source is plain text shows only once its first record has been read. */
  private boolean nextOfAnyKind() {
    if (asksThreadsAgain && plain != null) {
      asksThreadsAgain = false;
      settle(null);
    }
    RowSource source = advance(true);
    settle(plain);
    if (source == null) {
      return false;
    }
    state.record.set(source.row());
    return true;
  }

  boolean hasEnded() {
    return finished;
  }

  /**
   * Reads and counts the next record, and returns the source that holds it. If the host has yet to
   * push that record, {@code mayPause} returns null and otherwise this waits.
   */
  public @Nullable RowSource advance(boolean mayPause) {
    RowSource source = plain;
    if (source == null || !readOrFail(source)) {
      source =
          badRecords != null && mayPause ? findWatchedRecord(badRecords) : findRecord(mayPause);
    }
    if (source != null) {
      count();
    }
    return source;
  }

  /** Reads a record from any input, and sets RT. */
  public boolean read(RowSource source) throws IOException {
    boolean found = source.next();
    if (setsTerminator && found) {
      state.specials.set(SpecialVariable.RT, Value.of(source.terminator()));
    }
    return found;
  }

  private boolean readOrFail(RowSource source) {
    try {
      return read(source);
    } catch (IOException e) {
      throw Fault.cannot("read " + source.name(), e);
    } catch (Fault fault) {
      if (fault.isOfRecord()) {
        // The broken record is counted, and is the one that the message shows.
        state.record.set(source.row());
        count();
      }
      throw fault;
    }
  }

  private @Nullable RowSource findWatchedRecord(BadRecords watch) {
    watch.finish();
    try {
      RowSource source = findRecord(true);
      if (source != null) {
        watch.start(source, 1);
      }
      return source;
    } catch (Fault fault) {
      if (fault.isOfRecord() && current != null) {
        watch.start(current, 0);
      }
      throw fault;
    }
  }

  private @Nullable RowSource findRecord(boolean mayPause) {
    // The plain source has just been read in vain, and any other has yet to be tried.
    boolean isTried = plain != null;
    RowSource source = current == null ? nextFile() : current;
    while (source != null && (isTried || !tryToRead(source, mayPause))) {
      isTried = false;
      if (!source.isPaused()) {
        source = nextFile();
      } else if (mayPause) {
        return null;
      } else {
        source.await();
      }
    }
    return source;
  }

  private boolean tryToRead(RowSource source, boolean isInMainLoop) {
    try {
      if (badRecords == null && (threads == null || threads.takeOver(source, isInMainLoop))) {
        settle(source);
      }
    } catch (IOException e) {
      throw Fault.cannot("read " + source.name(), e);
    }
    return readOrFail(source);
  }

  private @Nullable RowSource nextFile() {
    RowSource source = null;
    while (source == null) {
      endFile();
      Str name = finished ? null : nextFileName();
      if (name == null) {
        finished = true;
        return null;
      }
      source = beginFile(name);
    }
    source.expectHeader(state.header);
    return source;
  }

  /** Carries out assignments among the operands up to the next file. */
  private @Nullable Str nextFileName() {
    Specials specials = state.specials;
    AwkArray arguments = specials.array(SpecialVariable.ARGV);
    while (waitingFiles.isEmpty()
        && nextOperand < specials.value(SpecialVariable.ARGC).toNumber()) {
      state.control.poll();
      int cell = arguments.cell(nextOperand++, false);
      Str operand = cell == AwkArray.ABSENT ? Str.EMPTY : state.textOf(arguments.get(cell));
      if (!operand.isEmpty()) {
        specials.set(SpecialVariable.ARGIND, (double) (nextOperand - 1));
        CommandLineAssignment assignment = assignmentIn(operand);
        if (assignment == null) {
          sawFile = true;
          waitingFiles.addAll(filesOf(operand));
        } else {
          Globals.assign(state, assignment.name(), assignment.value());
        }
      }
    }
    Str fallback = sawFile ? waitingFiles.poll() : STANDARD_INPUT;
    sawFile = true;
    return fallback;
  }

  List<Str> filesOf(Str operand) {
    return state.streams.sources.options.has(Option.RECURSIVE)
        ? FolderListing.of(operand, state.streams)
        : List.of(operand);
  }

  /**
   * Null if the operand is a file. Folders such as dt=2026-12-01 have names that could be either.
   */
  public @Nullable CommandLineAssignment assignmentIn(Str operand) {
    CommandLineAssignment assignment =
        state.streams.sources.options.has(Option.EXEC)
            ? null
            : CommandLineAssignment.parse(operand, state.language);
    return assignment == null
            || state.streams.host.inputs.containsKey(ExactText.decode(operand))
            || CommandLineAssignment.namesFile(operand, state.language, state.streams.host.files)
        ? null
        : assignment;
  }

  private @Nullable RowSource beginFile(Str name) {
    state.specials.set(SpecialVariable.FILENAME, Value.of(name));
    state.specials.set(SpecialVariable.FNR, 0);
    IOException failure = null;
    try {
      current = threads == null ? state.streams.openInput(name) : threads.open(name, nextOperand);
      state.program.optimizer().expect(current.knownBytes());
      state.streams.host.beginInput(name, current);
    } catch (IOException e) {
      failure = e;
    }
    state.specials.setError(failure == null ? "" : SystemErrors.reason(failure));
    if (state.program.rules().get(Rule.Kind.BEGINFILE) != null) {
      state.record.set(Str.EMPTY);
    }
    if (runRules(Rule.Kind.BEGINFILE) == Flow.NEXT_FILE) {
      return null;
    }
    if (failure instanceof IsDirectoryException) {
      String repair = name.equals(STANDARD_INPUT) ? "" : "; --recursive reads the files in it";
      state.streams.warn("\"" + name + "\" is a directory, so it is skipped" + repair);
    } else if (failure != null) {
      throw Fault.cannot("open \"" + name + "\"", failure);
    }
    return current;
  }

  /** Leaves the current file, if there is one. */
  void endFile() {
    if (current != null) {
      if (state.streams.editor.isEditing()) {
        state.header.printIfMissing();
      }
      close();
      runRules(Rule.Kind.ENDFILE);
    }
  }

  /** Stops reading for good. */
  void finish() {
    finished = true;
    if (threads != null) {
      threads.close();
    }
    close();
  }

  private void close() {
    RowSource closing = current;
    current = null;
    settle(null);
    if (closing != null) {
      try {
        state.streams.closeInput(closing);
      } catch (IOException e) {
        throw Fault.cannot("close " + closing.name(), e);
      }
    }
  }

  private Flow runRules(Rule.Kind kind) {
    Stmt rules = state.program.rules().get(kind);
    if (rules == null) {
      return Flow.NORMAL;
    }
    Rule.Kind outer = state.phase;
    state.phase = kind;
    Flow flow = state.run(rules);
    state.phase = outer;
    if (flow == Flow.EXIT) {
      throw new Unwind(flow);
    }
    return flow;
  }
}
