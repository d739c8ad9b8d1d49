package io.mrawk.eval;

import io.mrawk.analysis.SpecialVariable;
import io.mrawk.format.parquet.ParquetColumns;
import io.mrawk.host.Sources;
import io.mrawk.row.Columns;
import io.mrawk.row.FolderColumns;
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
import io.mrawk.syntax.Rule;
import io.mrawk.text.Str;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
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
  private final Output standardOutput;
  private final boolean isPrinted;
  private final Set<Str> addedNames;
  private @Nullable NamedColumns columns;
  private @Nullable TableFiles files;

  /** The names that are in the output. */
  private @Nullable List<Str> printed;

  /**
   * The first order in which each set of columns has come. Whole records are printed in that one.
   */
  private final Map<Set<Str>, List<Str>> firstOrders = new HashMap<>();

  /** The current input's fields in that order, or null if it is their own. */
  private int @Nullable [] order;

  private @Nullable PrintedNames printedNames;

  /**
   * Whether the current input's names have yet to be printed, or compared with the printed ones.
   */
  private boolean isDue;

  private boolean isOfPart;

  TableHeader(RunState state, Options options) {
    this.state = state;
    standardOutput = state.streams.standardOutput;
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
  public void named(@Nullable Header header) {
    boolean isEdited = state.streams.editor.isEditing();
    if (isEdited && header != null && header.isTyped()) {
      throw new Fault(
          "cannot edit "
              + state.specials.text(SpecialVariable.FILENAME)
              + " in place, since mrawk does not write Parquet");
    }
    if (isEdited || !isPrinted) {
      printed = null;
      firstOrders.clear();
    }
    isDue = header != null && (isEdited || isPrinted);
    if (header == null) {
      columns = null;
      order = null;
      state.record.useColumns(new Columns());
    } else {
      state.specials.describe("columns", use(header).names());
    }
  }

  private NamedColumns use(Header header) {
    // Under one printed header, each file of Parquet gets the columns that only others have.
    List<Str> own =
        header.isTyped() && isPrinted
            ? new NamedColumns(header, files().columnsBeside(header)).names()
            : header.names();
    List<Str> added = new ArrayList<>(own.subList(header.names().size(), own.size()));
    added.addAll(addedNames);
    NamedColumns named = new GrowingColumns(header, added);
    columns = named;
    state.record.useColumns(withUnnumbered(named));
    Set<Str> distinct = new HashSet<>(own);
    List<Str> first = distinct.size() == own.size() ? firstOrders.putIfAbsent(distinct, own) : null;
    order = null;
    if (first != null && !first.equals(own)) {
      order = new int[own.size()];
      for (int i = 0; i < order.length; i++) {
        order[i] = named.find(first.get(i), true, state.record.row);
      }
    }
    return named;
  }

  /** Adds the columns that have only a name. */
  private Columns withUnnumbered(NamedColumns named) {
    if (named.header.isTyped()) {
      return ParquetColumns.over(named, files()::haveColumn);
    }
    Map<Str, Str> folders = named.header.folders();
    return folders.isEmpty() ? named : new FolderColumns(named, folders, state.record::isAssigned);
  }

  public TableFiles files() {
    files = files == null ? new TableFiles(state) : files;
    return files;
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
      files = whole.files;
      use(whole.columns.header);
      order = whole.order;
      printed = whole.printed;
      isDue = whole.isDue;
    }
  }

  /** Columns to which a script adds one by assigning to a new name. */
  private final class GrowingColumns extends NamedColumns {
    GrowingColumns(Header header, List<Str> added) {
      super(header, added);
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
      // As in $"year" += 1, the script may read a folder's value through the field that it assigns.
      Str ofFolder = field > inFile() ? header.folders().get(name) : null;
      if (ofFolder != null && !state.record.isAssigned(field)) {
        state.record.assignField(field, ofFolder, 0);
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

  /**
   * Before {@code $0} is printed under the names, gives it an empty field for each column that it
   * lacks. Returns the order in which to print its fields, or null for their own.
   */
  public int @Nullable [] fitRecord() {
    if ((printed == null && !isDue) || columns == null) {
      return null;
    }
    CurrentRecord record = state.record;
    int wanted = columns.names().size();
    if (isPrinted && record.isEdited() && !columns.header.names().isEmpty()) {
      requireFit(record.row.countAll(), columns);
    }
    if ((wanted > columns.inFile() || order != null)
        && record.row.countAll() > 0
        && record.row.count < wanted) {
      record.setCount(wanted);
    }
    return order;
  }

  /**
   * A script that drops fields or adds them by number prints columns that the header does not name.
   */
  private void requireFit(int fields, NamedColumns named) {
    int asRead = state.record.widthAsRead();
    if (fields != asRead
        && (fields < Math.min(asRead, named.inFile())
            || fields > Math.max(asRead, named.names().size()))) {
      throw new Fault(
          "--print-header has named "
              + named.names().size()
              + " columns, but the record now has "
              + fields
              + "; add a column by its name, and print the columns that are wanted");
    }
  }

  /** Whether the names are in the output. */
  boolean isPrinted() {
    return printed != null;
  }

  /** The output that held the names has been dropped, so they are due again. */
  void takeBack() {
    printed = null;
    isDue = columns != null && (isPrinted || state.streams.editor.isEditing());
  }

  /** Standard output, with the names in it if they are to be printed. */
  public Output printIfDue() {
    if (isDue && (printed == null || state.phase != Rule.Kind.END)) {
      printOrCompare(Objects.requireNonNull(columns));
    }
    return standardOutput;
  }

  /** Prints the names of an input of which nothing has been printed, unless others have been. */
  void printIfMissing() {
    if (printed == null) {
      printIfDue();
    }
    isDue = false;
  }

  private void printOrCompare(NamedColumns named) {
    List<Str> ofRecord = new ArrayList<>(named.names());
    for (int i = 0; order != null && i < order.length; i++) {
      ofRecord.set(i, named.names().get(order[i] - 1));
    }
    printedNames = printedNames == null ? new PrintedNames(state) : printedNames;
    List<Str> names;
    try {
      names = printedNames.under(named, withUnnumbered(named), ofRecord);
    } catch (Fault unknown) {
      if (isPrinted) {
        throw unknown;
      }
      // An edit in place has not asked for names, and only keeps the file's own.
      names = ofRecord;
    }
    if (printed == null && !isOfPart) {
      print(
          names,
          names.equals(named.header.names()) && !state.program.facts().joinsFields()
              ? named.header
              : null);
    } else if (printed != null && !areAlike(printed, names)) {
      throw new Fault(
          "this file's columns are not those of the header that has been printed;"
              + " print its fields by name, in that header's order");
    }
    printed = printed == null ? names : printed;
    isDue = false;
  }

  private static boolean areAlike(List<Str> names, List<Str> others) {
    boolean areAlike = names.size() == others.size();
    for (int i = 0; areAlike && i < names.size(); i++) {
      areAlike = NamedColumns.loose(names.get(i)).equals(NamedColumns.loose(others.get(i)));
    }
    return areAlike;
  }

  /** Prints the names in the way that the script prints rows: as the header has them, or joined. */
  private void print(List<Str> names, @Nullable Header asRead) {
    CurrentRecord record = new CurrentRecord(state.settings, state.streams.sources, state.language);
    record.set(ValueRow.ofInput(names));
    PrintedRow row = new PrintedRow();
    record.addFieldsTo(row, null);
    Sources sources = state.streams.sources;
    boolean isInFormat =
        asRead != null
            && (sources.output == sources.lines
                || state.settings.outputFieldSeparator.equals(asRead.delimiter()));
    Str line = asRead != null && isInFormat ? asRead.line() : null;
    row.line = line == null ? record.text() : line;
    state.streams.standardOutput.print(row, state.settings.outputRecordSeparator);
  }

  void addTo(HeldBytes held) {
    if (columns != null) {
      columns.addTo(held);
    }
  }
}
