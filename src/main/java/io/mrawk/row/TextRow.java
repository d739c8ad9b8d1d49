package io.mrawk.row;

import io.mrawk.text.ByteBuilder;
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

  /** How many fields the text has. A row may know that without having found them all. */
  public int width() {
    return countAll();
  }

  /** Whether runs of blanks separate the fields, so that the last column may hold blanks too. */
  public boolean isSplitAtBlanks() {
    return false;
  }

  /** Appends the fields in another order, separated and quoted as the text has them. */
  public void appendInOrder(int[] fields, ByteBuilder out) {
    out.append(bytes, start, end);
  }

  /** Whether the text is already the fields as CSV with this delimiter. */
  public boolean isDelimitedBy(Str delimiter) {
    return false;
  }
}
