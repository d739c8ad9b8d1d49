package io.mrawk.format;

import io.mrawk.row.Header;
import io.mrawk.row.TextRow;
import io.mrawk.runtime.Option;
import io.mrawk.text.Bytes;
import io.mrawk.text.Numbers;
import io.mrawk.text.Str;
import java.io.IOException;

/** Holds the rows of a table to its header, so that no value is read from the wrong column. */
final class RowCheck {
  private final int names;

  /** Columns at the end that have no name come of a stray delimiter, and a row may lack them. */
  private final int required;

  private final Layout layout;
  private final String advice;
  private boolean hasSeenRow;

  RowCheck(Header header, Layout layout) {
    this.layout = layout;
    advice = header.advice();
    names = header.names().size();
    int named = names;
    while (named > 0 && header.names().get(named - 1).isEmpty()) {
      named--;
    }
    required = named;
  }

  /** Whether a row has nothing but blanks and delimiters, as a spreadsheet writes an empty one. */
  static boolean isEmpty(TextRow row) {
    // Most rows show at their first byte that they have a value.
    if (row.start < row.end
        && (Character.isLetterOrDigit(row.bytes[row.start]) || row.bytes[row.start] == '"')) {
      return false;
    }
    return isEmptyFrom(1, row) && Bytes.indexOf(row.bytes, row.start, row.end, '"') < 0;
  }

  private static boolean isEmptyFrom(int first, TextRow row) {
    for (int field = first; field <= row.countAll(); field++) {
      Str value = (Str) row.value(field);
      if (Numbers.skipBlanks(value.bytes, value.start, value.end) < value.end) {
        return false;
      }
    }
    return true;
  }

  /** False for an empty row. It throws for one that does not fit. */
  boolean accepts(TextRow row, RecordReader reader) throws IOException {
    if (isEmpty(row)) {
      return false;
    }
    if (row.width() != names) {
      requireHarmless(row, reader);
    }
    hasSeenRow = true;
    return true;
  }

  private void requireHarmless(TextRow row, RecordReader reader) throws IOException {
    int values = row.countAll();
    if (!dropsEmptyFields(row, names)
        && !layout.options.has(Option.RAGGED)
        && (values < required || (values > names && !row.isSplitAtBlanks()))) {
      throw reader.badRecord(
          "row",
          "has "
              + values
              + (values == 1 ? " field" : " fields")
              + ", but the header has "
              + names
              + ": "
              + likelyCause(row, reader)
              + advice
              + "; --ragged accepts uneven rows");
    }
  }

  /** Leaves out the fields after the named ones if there are any, and all are empty. */
  static boolean dropsEmptyFields(TextRow row, int names) {
    boolean drops = row.countAll() > names && isEmptyFrom(names + 1, row);
    row.count = drops ? names : row.count;
    return drops;
  }

  private String likelyCause(TextRow row, RecordReader reader) {
    boolean isCsv = layout.options.has(Option.CSV);
    if (row.count < names && reader.terminator().isEmpty() && reader.isExhausted()) {
      return "the file may be cut short";
    }
    if (isCsv
        && Bytes.indexOf(row.bytes, row.start, row.end, '\\') >= 0
        && !layout.options.has(Option.BACKSLASH_ESCAPES)) {
      return "if a backslash escapes a quote or delimiter, use --backslash-escapes";
    }
    if (!isCsv && Bytes.indexOf(row.bytes, row.start, row.end, '"') >= 0) {
      return "to read quoted fields, use --csv";
    }
    if (row.count < names) {
      return "a value is missing, or a line end within one is not quoted";
    }
    if (!hasSeenRow && names == 1) {
      return "if the header is a title, use --skip-lines";
    }
    return "a delimiter within a value may lack its quotes"
        + (!hasSeenRow && row.count == names + 1
            ? ", or each row may start with R's row name, which the header must then name"
            : "");
  }
}
