package io.mrawk.row;

import io.mrawk.text.Str;

/** A row that was read as text, which is its {@code $0}. It is filled again for each record. */
public abstract class TextRow extends Row {
  public byte[] bytes = Str.EMPTY.bytes;
  public int start;
  public int end;

  /** Becomes another record. Its bytes must never change. */
  public abstract void set(byte[] text, int from, int to);

  protected final void setText(byte[] text, int from, int to) {
    // Storing a reference costs a collector barrier, and most records share a buffer.
    if (bytes != text) {
      bytes = text;
    }
    start = from;
    end = to;
  }

  /** Whether each field is text from the input, and so a number if it looks like one. */
  public boolean hasPlainFields() {
    return false;
  }

  /** Whether the text is already the fields as CSV with this delimiter. */
  public boolean isDelimitedBy(Str delimiter) {
    return false;
  }
}
