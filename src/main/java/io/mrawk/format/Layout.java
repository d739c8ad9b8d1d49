package io.mrawk.format;

import io.mrawk.row.Columns;
import io.mrawk.row.FolderColumns;
import io.mrawk.row.Header;
import io.mrawk.row.TextRow;
import io.mrawk.runtime.Option;
import io.mrawk.runtime.Options;
import io.mrawk.text.ExactText;
import io.mrawk.text.Str;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How one input is laid out: what its options say, and what its first lines then show. */
public final class Layout {
  public final Options options;

  /** Whether the options are INPUTMODE's, whose title and header hold for {@code getline} too. */
  public final boolean isFromInputMode;

  /** Null until the header has been read, and for an input that has none. */
  public @Nullable Header header;

  /** The delimiter of CSV, which a file may state itself. */
  public Str delimiter;

  /** Whether the header ends in CR alone, so that the rows may too. */
  public boolean returnEndsLine;

  /** Whether the header has a space after each delimiter, which is then no part of a field. */
  public boolean skipsSpaces;

  /** Whether the input is one JSON array, whose elements are the records. */
  public boolean isOneArray;

  /** Whether broken JSON is a record too, and fails only if the script reads a value of it. */
  public boolean passesBrokenJson;

  /** The columns that the file's folders give it, by name. */
  public Map<Str, Str> folders = Map.of();

  public Layout(Options options, boolean isFromInputMode) {
    this.options = options;
    this.isFromInputMode = isFromInputMode;
    delimiter = ExactText.encode(options.value(Option.CSV));
  }

  /** Makes a row what a record's text was when it was first read. */
  public void restore(TextRow row, Str text) {
    row.set(text.bytes, text.start, text.end);
    if (header != null
        && !text.isEmpty()
        && !Character.isLetterOrDigit(text.at(text.length() - 1))) {
      RowCheck.dropsEmptyFields(row, header.names().size());
    }
  }

  /** A row of a format. If it finds its own columns, it finds the folders' too. */
  public TextRow newRow(Format format) {
    TextRow row = format.newRow(this);
    row.columns = row.columns == null ? null : withFolders(row.columns);
    return row;
  }

  Columns withFolders(Columns own) {
    return folders.isEmpty() ? own : new FolderColumns(own, folders, field -> false);
  }
}
