package io.mrawk.format;

import io.mrawk.row.TextRow;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.Str;
import org.jspecify.annotations.Nullable;

/** One way in which text holds records and their columns. An instance serves one run. */
public interface Format {
  /** What ends a record. It is asked for each one, since a script may change RS. */
  RecordSeparator separator();

  /**
   * What ends a record in Hadoop Streaming, where CR ends a line as LF does; null if RS is such
   * that records do not end with lines.
   */
  @Nullable RecordSeparator streamingSeparator();

  /** A row that is filled with one record after another. */
  TextRow newRow();

  /** Whether a file must be text, and so loses its byte order mark. */
  default boolean isTable() {
    return true;
  }

  /** Trims a record that the host has divided off, and says whether it counts as one. */
  default boolean accepts(RecordReader reader) {
    return true;
  }

  /** What stands between fields, or null if the format has no say in that. */
  default @Nullable Str delimiter() {
    return null;
  }

  /** Makes what {@code out} holds from {@code mark} on fit to be one printed field. */
  default void quote(ByteBuilder out, int mark, Str separator, boolean alone) {}
}
