package io.mrawk.eval;

import io.mrawk.analysis.ScriptFacts;
import io.mrawk.analysis.SpecialVariable;
import io.mrawk.format.FilePart;
import io.mrawk.format.SeekableFile;
import io.mrawk.format.parquet.ParquetSource;
import io.mrawk.row.Header;
import io.mrawk.row.NamedColumns;
import io.mrawk.row.RowSource;
import io.mrawk.runtime.Fault;
import io.mrawk.runtime.value.AwkArray;
import io.mrawk.text.Str;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the column names in all the Parquet files of the main input. A name that one file lacks is
 * null there if another has it, and otherwise is a mistake. The threads of a run share this.
 */
public final class TableFiles {
  private final RunState state;
  private final Set<List<Str>> headers = new LinkedHashSet<>();
  private final Set<String> looseNames = new HashSet<>();
  private final List<Str> operands = new ArrayList<>();
  private @Nullable List<FilePart> jobFiles;
  private boolean isListed;

  /** How many files have been looked at. */
  private int seen;

  TableFiles(RunState state) {
    this.state = state;
  }

  /** Only the run's own thread may read ARGV, so it calls this before it starts any others. */
  public synchronized void listOperands() {
    AwkArray arguments = state.specials.array(SpecialVariable.ARGV);
    double count = state.specials.value(SpecialVariable.ARGC).toNumber();
    for (long index = 1; !isListed && index < Math.min(count, arguments.size() + 1); index++) {
      int cell = arguments.cell(index, false);
      if (cell != AwkArray.ABSENT
          && arguments.get(cell).content() instanceof Str operand
          && state.input.assignmentIn(operand) == null) {
        try {
          operands.addAll(state.input.filesOf(operand));
        } catch (Fault unreadable) {
          // The run says what is wrong if it gets to this operand.
        }
      }
    }
    isListed = true;
  }

  synchronized boolean haveColumn(Str name) {
    String wanted = NamedColumns.loose(name);
    boolean hasMore = true;
    while (hasMore && !looseNames.contains(wanted)) {
      hasMore = lookAtNext();
    }
    return hasMore;
  }

  /**
   * The columns of the table that a file belongs to. A script that tells its files apart, as with
   * NR == FNR, may join two tables, so for it only the files that have all of this one's columns
   * count.
   */
  synchronized Set<Str> columnsBeside(Header header) {
    while (lookAtNext()) {
      state.control.poll();
    }
    ScriptFacts facts = state.program.facts();
    boolean mayJoin =
        facts.sees(SpecialVariable.FNR)
            || facts.sees(SpecialVariable.ARGIND)
            || facts.sees(SpecialVariable.ARGV);
    Set<Str> names = new LinkedHashSet<>();
    for (List<Str> other : headers) {
      if (!mayJoin || new HashSet<>(other).containsAll(header.names())) {
        names.addAll(other);
      }
    }
    return names;
  }

  /** A table gains columns over time, so this starts with its last file. False if none is left. */
  private boolean lookAtNext() {
    listOperands();
    jobFiles = jobFiles == null ? state.streams.host.jobFiles() : jobFiles;
    int index = operands.size() + jobFiles.size() - 1 - seen;
    if (index < 0) {
      return false;
    }
    seen++;
    try (RowSource source =
        index < operands.size()
            ? state.streams.openParquet(operands.get(index))
            : open(jobFiles.get(index - operands.size()))) {
      if (source instanceof ParquetSource file && headers.add(file.header().names())) {
        for (Str name : file.header().names()) {
          looseNames.add(NamedColumns.loose(name));
        }
      }
    } catch (IOException | Fault unreadable) {
      // The run says what is wrong if it gets to this file.
      state.control.poll();
    }
    return true;
  }

  private @Nullable RowSource open(FilePart part) {
    SeekableFile file = part.file().openParquet();
    return file == null ? null : state.streams.sources.readParquet(file, part.name());
  }
}
