package io.mrawk.format;

import io.mrawk.row.TextRow;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.Str;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** One way in which text holds records and their columns. */
public interface Format {
  /** What ends a record. It is asked for each one, since a script may change RS. */
  RecordSeparator separator();

  /**
   * As {@link #separator}, but it counts lines, and CR may end one as LF does; null if RS is such
   * that records do not end with lines.
   */
  @Nullable RecordSeparator lineSeparator(boolean returnEndsLine);

  /** A row that is filled with one record after another. */
  TextRow newRow(Layout layout);

  /** Whether a file must be text, and each record is checked as it is read. */
  default boolean isTable() {
    return true;
  }

  /** Looks at the text after any title, and notes in the layout what it says of the rest. */
  default void begin(RecordReader reader, Layout layout) throws IOException {}

  /** Fills a row with a record that the host has divided off; false if that is no record. */
  default boolean accepts(RecordReader reader, TextRow row) {
    row.set(reader.buffer, reader.recordStart(), reader.recordEnd());
    return true;
  }

  /** What stands between fields, or null if the format has no say in that. */
  default @Nullable Str delimiter() {
    return null;
  }

  /** Makes what {@code out} holds from {@code mark} on fit to be one printed field. */
  default void quote(ByteBuilder out, int mark, Str separator, boolean alone) {}
}
