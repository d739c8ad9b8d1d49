package io.mrawk.eval;

import io.mrawk.runtime.Fault;
import io.mrawk.runtime.record.Columns;
import io.mrawk.runtime.record.CurrentRecord;
import io.mrawk.runtime.stream.Output;
import io.mrawk.runtime.value.HeldBytes;
import io.mrawk.text.Str;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The columns of a run under --header, and the printing of their names. A name that the script's
 * text assigns to is a column from the start, so that the columns do not depend on which records a
 * thread or a task happens to see.
 */
public final class TableHeader {
  private final RunState state;
  private final boolean isPrinted;
  private final Set<Str> addedNames;
  private Str line = Str.EMPTY;
  private Columns columns;

  /** The columns whose names are in the output. */
  private @Nullable Columns printed;

  private boolean differsFromPrinted;
  private boolean hasFittedRecord;
  private boolean isDue;
  private boolean isOfPart;

  TableHeader(RunState state) {
    this.state = state;
    isPrinted = state.settings.dialect.printsHeader();
    addedNames = new LinkedHashSet<>(state.program.facts().assignedColumns());
    columns = new Columns(line, state.settings.splitter(), List.of());
  }

  /** Takes the header of a file. */
  public void read(Str header) {
    line = header;
    boolean isEdited = state.streams.editor.isEditing();
    if (isEdited || !isPrinted) {
      printed = null;
    }
    nameColumns();
    isDue = isEdited || (isPrinted && printed == null && !header.isEmpty());
  }

  private void nameColumns() {
    columns = new Columns(line, state.settings.splitter(), addedNames);
    differsFromPrinted = printed != null && !printed.names().equals(columns.names());
    state.specials.describe("columns", columns.names());
  }

  /** Takes the columns of the run for which this one does a part of the input. */
  public void follow(TableHeader whole) {
    columns = whole.columns;
    printed = whole.isDue ? columns : whole.printed;
    differsFromPrinted = whole.differsFromPrinted;
    addedNames.addAll(whole.addedNames);
    isOfPart = true;
  }

  /** The field that a string selects. */
  public double number(Str name, boolean isConstant) {
    return columns.number(name, isConstant, state.record);
  }

  /** As {@link #number}, but a new name adds a column. */
  public double numberToAssign(Str name, boolean isConstant) {
    if (columns.isNew(name, isConstant)) {
      add(name);
    }
    double number = number(name, isConstant);
    if (number > columns.inFile() && addedNames.contains(name) && holdsInput((int) number)) {
      throw new Fault(
          "the record has more fields than the header has names, so the new column \""
              + name
              + "\" would replace one");
    }
    return number;
  }

  private boolean holdsInput(int field) {
    CurrentRecord record = state.record;
    return field <= record.count()
        && !record.isAssigned(0)
        && !record.isAssigned(field)
        && !state.fields.field(field).isEmpty();
  }

  private void add(Str name) {
    if (printed != null || isOfPart) {
      throw new Fault(
          "cannot add the column \""
              + name
              + (isOfPart ? "\" in one split alone" : "\" after the header has been printed")
              + "; assign to it in BEGIN too, as in BEGIN { $name = \"\" }");
    }
    Str kept = name.copy();
    addedNames.add(kept);
    columns.add(kept);
    state.specials.describeNext("columns", columns.names());
  }

  /** Before {@code $0} is printed, gives it an empty field for each new column that it lacks. */
  public void fitRecord() {
    if (printed == null && !isDue) {
      return;
    }
    requirePrintedColumns();
    hasFittedRecord = true;
    int wanted = columns.names().size();
    if (wanted > columns.inFile() && state.record.count() > 0 && state.record.count() < wanted) {
      state.record.setCount(wanted);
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

  /** Prints the names if they are still to be printed, in the way that the script prints rows. */
  public void printIfDue() {
    if (isDue) {
      printed = columns;
      isDue = false;
      CurrentRecord row = new CurrentRecord(state.settings);
      List<Str> names = columns.names();
      if (names.size() > columns.inFile() || state.program.facts().joinsFields()) {
        for (int i = 0; i < names.size(); i++) {
          row.assignField(i + 1, names.get(i), 0);
        }
      } else {
        row.set(line.bytes, line.start, line.end);
      }
      Output output = state.streams.standardOutput;
      row.print(output.buffer);
      output.buffer.append(state.settings.outputRecordSeparator);
      output.endStatement();
    }
  }

  void addTo(HeldBytes held) {
    columns.addTo(held);
  }
}
