package io.mrawk.eval;

import io.mrawk.row.Header;
import io.mrawk.row.NamedColumns;
import io.mrawk.row.PrintedRow;
import io.mrawk.row.Row;
import io.mrawk.row.ValueRow;
import io.mrawk.runtime.Fault;
import io.mrawk.runtime.Option;
import io.mrawk.runtime.Options;
import io.mrawk.runtime.stream.Output;
import io.mrawk.runtime.value.HeldBytes;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.Str;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The columns of a main input that has a header, and the printing of their names. A name that the
 * script's text assigns to is a column from the start, so that the columns do not depend on which
 * records a thread or a task happens to see.
 */
public final class TableHeader implements Header.Listener {
  private final RunState state;
  private final boolean isPrinted;
  private final Set<Str> addedNames;
  private @Nullable NamedColumns columns;

  /** The names that are in the output. */
  private @Nullable List<Str> printed;

  private boolean differsFromPrinted;
  private boolean hasFittedRecord;
  private boolean isDue;
  private boolean isOfPart;

  TableHeader(RunState state, Options options) {
    this.state = state;
    isPrinted = options.has(Option.PRINT_HEADER);
    addedNames = new LinkedHashSet<>(state.program.facts().assignedColumns());
    if (options.has(Option.HEADER)) {
      use(Header.of(List.of()));
    }
  }

  /** An edit in place keeps what the script never sees. */
  @Override
  public void skipped(Str text) {
    if (state.streams.editor.isEditing()) {
      state.streams.standardOutput.buffer.append(text);
      state.streams.standardOutput.endStatement();
    }
  }

  @Override
  public void named(Header header) {
    boolean isEdited = state.streams.editor.isEditing();
    if (isEdited || !isPrinted) {
      printed = null;
    }
    List<Str> names = use(header).names();
    differsFromPrinted = printed != null && !printed.equals(names);
    state.specials.describe("columns", names);
    isDue = isEdited || (isPrinted && printed == null && !header.names().isEmpty());
  }

  private NamedColumns use(Header header) {
    NamedColumns named = new GrowingColumns(header);
    columns = named;
    state.record.useColumns(named);
    return named;
  }

  /** The current input's header, or null if it has none. */
  public @Nullable Header current() {
    return columns == null ? null : columns.header;
  }

  /** Takes the columns of the run for which this one does a part of the input. */
  public void follow(TableHeader whole) {
    isOfPart = true;
    if (whole.columns != null) {
      addedNames.addAll(whole.addedNames);
      List<Str> names = use(whole.columns.header).names();
      printed = whole.isDue ? names : whole.printed;
      differsFromPrinted = whole.differsFromPrinted;
    }
  }

  /** Columns to which a script adds one by assigning to a new name. */
  private final class GrowingColumns extends NamedColumns {
    GrowingColumns(Header header) {
      super(header, addedNames);
    }

    @Override
    public int findToAssign(Str name, boolean isLiteral, Row row) {
      if (isNew(name, isLiteral)) {
        requireOpen(name);
        Str kept = name.copy();
        addedNames.add(kept);
        add(kept);
        state.specials.describeNext("columns", names());
      }
      int field = find(name, isLiteral, row);
      if (field > inFile() && holdsInput(field)) {
        throw new Fault(
            "the record has more fields than the header has names, so the new column \""
                + name
                + "\" would replace one");
      }
      return field;
    }
  }

  private boolean holdsInput(int field) {
    CurrentRecord record = state.record;
    return field <= record.row.countAll()
        && !record.isAssigned(0)
        && !record.isAssigned(field)
        && !record.value(field).equals(Str.EMPTY);
  }

  private void requireOpen(Str name) {
    if (printed != null || isOfPart) {
      throw new Fault(
          "cannot add the column \""
              + name
              + (isOfPart ? "\" in one split alone" : "\" after the header has been printed")
              + "; assign to it in BEGIN too, as in BEGIN { $name = \"\" }");
    }
  }

  /** Before {@code $0} is printed, gives it an empty field for each new column that it lacks. */
  public void fitRecord() {
    if ((printed != null || isDue) && columns != null) {
      requirePrintedColumns();
      hasFittedRecord = true;
      int wanted = columns.names().size();
      Row row = state.record.row;
      if (wanted > columns.inFile() && row.countAll() > 0 && row.count < wanted) {
        state.record.setCount(wanted);
      }
    }
  }

  /** Whether {@code $0} has been printed under the names. */
  public boolean hasFittedRecord() {
    return hasFittedRecord;
  }

  /** Fails unless this file's records may be printed whole. */
  public void requirePrintedColumns() {
    if (differsFromPrinted) {
      throw new Fault(
          "this file's columns are not those of the header that has been printed;"
              + " print its fields by name, in that header's order");
    }
  }

  boolean isDue() {
    return isDue;
  }

  /** The output that held the names has been dropped, so they are due again. */
  void takeBack() {
    printed = null;
    differsFromPrinted = false;
    isDue = true;
  }

  /** Standard output, with the names in it if they are to be printed. */
  public Output printIfDue() {
    if (isDue) {
      print(Objects.requireNonNull(columns));
    }
    return state.streams.standardOutput;
  }

  /** Prints the names in the way that the script prints rows. */
  private void print(NamedColumns named) {
    printed = named.names();
    isDue = false;
    boolean joins = printed.size() > named.inFile() || state.program.facts().joinsFields();
    CurrentRecord names = new CurrentRecord(state.settings, state.streams.sources, state.language);
    names.set(joins ? ValueRow.ofInput(printed) : named.header.row());
    PrintedRow row = new PrintedRow();
    names.addFieldsTo(row);
    ByteBuilder line = new ByteBuilder();
    names.print(line);
    row.line = line.take(0);
    state.streams.standardOutput.print(row, state.settings.outputRecordSeparator);
  }

  void addTo(HeldBytes held) {
    if (columns != null) {
      columns.addTo(held);
    }
  }
}
