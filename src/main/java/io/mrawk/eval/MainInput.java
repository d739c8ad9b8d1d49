package io.mrawk.eval;

import io.mrawk.analysis.SpecialVariable;
import io.mrawk.eval.node.Flow;
import io.mrawk.eval.node.Stmt;
import io.mrawk.runtime.Dialect;
import io.mrawk.runtime.Fault;
import io.mrawk.runtime.SystemErrors;
import io.mrawk.runtime.compression.Compression;
import io.mrawk.runtime.record.Lines;
import io.mrawk.runtime.record.RecordReader;
import io.mrawk.runtime.record.RecordSeparator;
import io.mrawk.runtime.stream.IsDirectoryException;
import io.mrawk.runtime.value.AwkArray;
import io.mrawk.runtime.value.ExactText;
import io.mrawk.runtime.value.Value;
import io.mrawk.syntax.Rule;
import io.mrawk.text.Str;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The records of the operands in ARGV, or of standard input if none is a file. */
public final class MainInput {
  private static final int NR = SpecialVariable.NR.slot();
  private static final int FNR = SpecialVariable.FNR.slot();
  private static final Str STANDARD_INPUT = Str.of("-");

  boolean operandsAssign = true;

  private final RunState state;
  private final boolean setsTerminator;
  private final boolean dropsReturns;
  private @Nullable RecordReader reader;

  /** The same, once there is nothing to do for a record but to read it. */
  private @Nullable RecordReader plainReader;

  private @Nullable Threading threading;
  private @Nullable BadRecords badRecords;
  private @Nullable CompressedOperands compressed;
  private long nextOperand = 1;
  private boolean sawFile;
  private boolean finished;
  private int linesToSkip;
  private boolean awaitsHeader;

  /** Column names for input that does not start with them. */
  private @Nullable Str givenHeader;

  MainInput(RunState state) {
    this.state = state;
    setsTerminator = state.program.facts().sees(SpecialVariable.RT);
    dropsReturns = state.settings.dialect.header();
  }

  void giveHeader(Str header) {
    givenHeader = header;
  }

  void use(Threading threads) {
    threading = threads;
  }

  void use(BadRecords tolerance) {
    badRecords = tolerance;
  }

  /** Makes a part of a file all the input that there is. */
  public void readOnly(RecordReader part) {
    reader = part;
    plainReader = part;
    finished = true;
  }

  /** The input being read, if any. */
  @Nullable RecordReader current() {
    return reader;
  }

  /** Makes the next record {@code $0}; false if there is none, or none yet. */
  public boolean nextRecord() {
    RecordReader source = advance(true);
    if (source == null) {
      return false;
    }
    state.record.set(source.bytes(), source.recordStart(), source.recordEnd());
    return true;
  }

  boolean hasEnded() {
    return finished;
  }

  /**
   * Reads and counts the next record, and returns the reader that holds it. If the host has yet to
   * push that record, {@code mayPause} returns null and otherwise this waits.
   */
  public @Nullable RecordReader advance(boolean mayPause) {
    RecordReader source = plainReader;
    if (source == null || !readOrFail(source)) {
      source =
          badRecords != null && mayPause ? findWatchedRecord(badRecords) : findRecord(mayPause);
    }
    if (source != null) {
      double[] numbers = state.numbers;
      numbers[NR]++;
      numbers[FNR]++;
    }
    return source;
  }

  /** Reads a record from any input, and sets RT. */
  public boolean read(RecordReader source) throws IOException {
    boolean found = state.streams.next(source, state.settings.recordSeparator());
    if (dropsReturns && found) {
      source.dropFinalReturn();
    }
    if (setsTerminator && found) {
      state.specials.set(SpecialVariable.RT, Value.of(source.terminator()));
    }
    return found;
  }

  private boolean readOrFail(RecordReader source) {
    try {
      return read(source);
    } catch (IOException e) {
      throw Fault.cannot("read " + source.name(), e);
    }
  }

  private @Nullable RecordReader findWatchedRecord(BadRecords watch) {
    watch.finish();
    try {
      RecordReader source = findRecord(true);
      if (source != null) {
        watch.start(source);
      }
      return source;
    } catch (Fault fault) {
      if (fault.isOfRecord() && reader != null && !awaitsHeader && linesToSkip == 0) {
        watch.start(reader);
        state.numbers[NR]++;
        state.numbers[FNR]++;
      }
      throw fault;
    }
  }

  private @Nullable RecordReader findRecord(boolean mayPause) {
    RecordReader source = reader != null && plainReader == null ? reader : nextFile();
    while (source != null && !(mayPause && state.streams.isPaused(source))) {
      if (linesToSkip > 0) {
        boolean isSkipped = skipLine(source);
        linesToSkip--;
        source = isSkipped ? source : nextFile();
        continue;
      }
      if (awaitsHeader) {
        source = readHeader(source) ? source : nextFile();
        continue;
      }
      if (isSettled(source, mayPause)) {
        plainReader = source;
      }
      if (!readOrFail(source)) {
        source = nextFile();
      } else if (!state.streams.isPushed(source)
          || state.settings.dialect.input().accepts(source)) {
        return source;
      }
    }
    return null;
  }

  private boolean isSettled(RecordReader source, boolean isInMainLoop) {
    return !state.streams.isPushed(source)
        && badRecords == null
        && (threading == null || threading.settle(state, source, isInMainLoop));
  }

  private @Nullable RecordReader nextFile() {
    RecordReader source = null;
    while (source == null) {
      endFile();
      Str name = finished ? null : nextFileName();
      if (name == null) {
        finished = true;
        return null;
      }
      source = beginFile(name);
    }
    linesToSkip = state.settings.dialect.skippedLines();
    awaitsHeader = state.settings.dialect.header();
    if (state.streams.editor.isEditing() && isTable()) {
      keepByteOrderMark(source);
    }
    return source;
  }

  private boolean isTable() {
    Dialect dialect = state.settings.dialect;
    return dialect.header() || dialect.input() != Lines.PLAIN;
  }

  /** Without its mark, a spreadsheet would take the edited file for another encoding. */
  private void keepByteOrderMark(RecordReader source) {
    try {
      source.beginTable();
    } catch (IOException e) {
      throw Fault.cannot("read " + source.name(), e);
    }
    if (source.unreadOffset() > 0) {
      keep(Str.of("\uFEFF"));
    }
  }

  /** Copies text that the script never sees into the file that is being edited. */
  private void keep(Str text) {
    state.streams.standardOutput.buffer.append(text);
    state.streams.standardOutput.endStatement();
  }

  /** Carries out assignments among the operands up to the next file. */
  private @Nullable Str nextFileName() {
    Specials specials = state.specials;
    AwkArray arguments = specials.array(SpecialVariable.ARGV);
    while (nextOperand < specials.value(SpecialVariable.ARGC).toNumber()) {
      state.control.poll();
      int cell = arguments.cell(nextOperand++, false);
      Str operand = cell == AwkArray.ABSENT ? Str.EMPTY : state.textOf(arguments.get(cell));
      if (!operand.isEmpty()) {
        specials.set(SpecialVariable.ARGIND, (double) (nextOperand - 1));
        CommandLineAssignment assignment = assignmentIn(operand);
        if (assignment == null) {
          sawFile = true;
          return operand;
        }
        Globals.assign(state, assignment.name(), assignment.value());
      }
    }
    Str fallback = sawFile ? null : STANDARD_INPUT;
    sawFile = true;
    return fallback;
  }

  /**
   * Null if the operand is a file. Folders such as dt=2026-12-01 have names that could be either.
   */
  @Nullable CommandLineAssignment assignmentIn(Str operand) {
    CommandLineAssignment assignment =
        operandsAssign ? CommandLineAssignment.parse(operand, state.language) : null;
    return assignment == null
            || state.host.inputs().containsKey(ExactText.decode(operand))
            || CommandLineAssignment.namesFile(operand, state.language, state.host.files())
        ? null
        : assignment;
  }

  private @Nullable RecordReader beginFile(Str name) {
    state.specials.set(SpecialVariable.FILENAME, Value.of(name));
    state.specials.set(SpecialVariable.FNR, 0);
    IOException failure = null;
    try {
      reader = open(name);
      state.program.expect(reader.waitingInFile());
    } catch (IOException e) {
      failure = e;
    }
    String reason = failure == null ? "" : SystemErrors.reason(failure);
    state.specials.setError(reason);
    if (state.program.rules(Rule.Kind.BEGINFILE) != null) {
      state.record.set(Str.EMPTY.bytes, 0, 0);
    }
    if (runRules(Rule.Kind.BEGINFILE) == Flow.NEXT_FILE) {
      return null;
    }
    if (failure instanceof IsDirectoryException) {
      state.warn("\"" + name + "\" is a directory, so it is skipped");
    } else if (failure != null) {
      throw Fault.cannot("open \"" + name + "\"", failure);
    }
    return reader;
  }

  private RecordReader open(Str name) throws IOException {
    if (compressed == null && threading != null && Compression.of(name.toString()) != null) {
      compressed = new CompressedOperands(state, threading);
    }
    return compressed == null ? state.streams.openInput(name) : compressed.open(name, nextOperand);
  }

  /** Passes over a line of a title; false if the input ends first. */
  private boolean skipLine(RecordReader source) {
    try {
      if (!state.streams.isPushed(source) && isTable()) {
        source.beginTable();
      }
      boolean found = state.streams.next(source, new RecordSeparator.TitleLines());
      if (found && state.streams.editor.isEditing()) {
        keep(source.record());
        keep(source.terminator());
      }
      return found;
    } catch (IOException e) {
      throw Fault.cannot("read " + source.name(), e);
    }
  }

  /** Takes the column names; false if the input ends first. */
  private boolean readHeader(RecordReader source) {
    RecordReader header =
        givenHeader == null
            ? source
            : new RecordReader(
                new ByteArrayInputStream(givenHeader.toByteArray()), "the header", state.control);
    try {
      header.beginTable();
    } catch (IOException e) {
      throw Fault.cannot("read " + source.name(), e);
    }
    boolean found = readOrFail(header);
    awaitsHeader = false;
    if (found) {
      // A pushed header still has its mark.
      header.dropByteOrderMark();
      nameColumns(header.record());
    }
    return found || header != source;
  }

  /** Reads what comes before the records of a file, and returns the header if there is one. */
  public @Nullable Str readHead(RecordReader source) {
    for (int left = state.settings.dialect.skippedLines(); left > 0; left--) {
      if (!skipLine(source)) {
        return null;
      }
    }
    return state.settings.dialect.header() && readHeader(source) ? source.record().copy() : null;
  }

  public void nameColumns(Str header) {
    try {
      Objects.requireNonNull(state.header).read(header.copy());
    } catch (Fault fault) {
      throw reader == null ? fault : new Fault(reader.name() + ": " + fault.getMessage());
    }
  }

  /** Leaves the current file, if there is one. */
  void endFile() {
    if (reader != null) {
      if (state.header != null && state.streams.editor.isEditing()) {
        state.header.printIfDue();
      }
      close();
      runRules(Rule.Kind.ENDFILE);
    }
  }

  /** Stops reading for good. */
  void finish() {
    finished = true;
    if (compressed != null) {
      compressed.close();
    }
    close();
  }

  private void close() {
    RecordReader closing = reader;
    reader = null;
    plainReader = null;
    if (closing != null) {
      try {
        state.streams.closeInput(closing);
      } catch (IOException e) {
        throw Fault.cannot("close " + closing.name(), e);
      }
    }
  }

  private Flow runRules(Rule.Kind kind) {
    Stmt rules = state.program.rules(kind);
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
