package io.mrawk.row;

import io.mrawk.runtime.value.HeldBytes;
import io.mrawk.text.Str;
import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** An input, as the evaluator reads it. Files, commands and hosts all give their records so. */
public interface RowSource extends Closeable, HeldBytes.Part {
  /** What messages call this input. */
  String name();

  /** Makes this a main input, which may start with a title and a header. */
  void expectHeader(Header.Listener listener);

  /** Moves to the next record; false if there is none, or none {@linkplain #isPaused yet}. */
  boolean next() throws IOException;

  /** The current record. The source may fill the same object again when this is next called. */
  Row row();

  /** The current record's text, which leaves the row alone; null if it never was text. */
  @Nullable Str text();

  /** The text that ended the current record, for RT. */
  Str terminator();

  /** Where the current record starts in the input, in bytes. */
  long offset();

  /** About how much of the file, as it is stored, the script has had. Any thread may ask. */
  default long bytesDone() {
    return offset();
  }

  /** How many bytes are known to be left, which tells how much optimising will pay. */
  long knownBytes();

  /** Whether the host has yet to push the record that {@link #next} has not found. */
  default boolean isPaused() {
    return false;
  }

  /** Waits until the host has pushed more. */
  default void await() {}

  /** Reads what comes before the records now, where {@link #next} would do that later. */
  default void open() throws IOException {}

  /** Where the next record starts, by which a part of the input is matched to the next. */
  default long nextOffset() {
    return 0;
  }

  /** How many lines have been read, kept only where a record may span several. */
  default long lines() {
    return 0;
  }
}
