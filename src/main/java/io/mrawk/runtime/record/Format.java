package io.mrawk.runtime.record;

import io.mrawk.text.ByteBuilder;
import io.mrawk.text.Str;
import org.jspecify.annotations.Nullable;

/** All that differs between the ways in which text may hold records and fields. */
public interface Format {
  /** What divides the input of one run, or null if RS does. */
  default @Nullable RecordSeparator newSeparator() {
    return null;
  }

  /** Whether a record is JSON, whose values have paths in the place of numbers. */
  default boolean isJson() {
    return false;
  }

  /** Trims a record that the host has divided off, and says whether it counts as one. */
  default boolean accepts(RecordReader reader) {
    return true;
  }

  /** What divides a record, or null if FS does. */
  default @Nullable FieldSplitter splitter() {
    return null;
  }

  /** What stands between fields, or null if the format has no say in that. */
  default @Nullable Str delimiter() {
    return null;
  }

  /**
   * Follows text to tell a record's end from a line end within it; null if each line is a record.
   */
  default @Nullable CsvQuotes newQuotes(boolean returnEndsLine) {
    return null;
  }

  /** Makes what {@code out} holds from {@code mark} on fit to be one printed field. */
  default void quote(ByteBuilder out, int mark, Str separator, boolean alone) {}
}
