package io.mrawk.row;

import io.mrawk.text.NumberFormat;
import io.mrawk.text.Str;

/** What one {@code print} statement has printed: its arguments, and the line that they make. */
public final class PrintedRow extends ValueRow {
  /** The fields as they would be written, joined and quoted, without ORS. */
  public Str line = Str.EMPTY;

  /** How the numbers among the fields are written in the line. */
  public NumberFormat format = NumberFormat.DEFAULT;

  /** While the row waits in an output, how much of its text comes first. */
  public int textBefore;
}
