package io.mrawk.hadoop.task.form;

import io.mrawk.text.Bytes;
import io.mrawk.text.Str;

/** Finds where the key of a printed line ends, by the {@code stream.*} settings. */
final class KeySplitter {
  private final Str separator;
  private final int separatorLength;
  private final int firstByte;
  private final int keyFields;

  KeySplitter(byte[] separator, int keyFields) {
    this.separator = new Str(separator);
    this.separatorLength = separator.length;
    this.firstByte = separator.length == 0 ? 0 : separator[0];
    this.keyFields = keyFields;
  }

  /** The position of the separator that ends the key, or {@code to} if the line is all key. */
  int keyEnd(byte[] line, int from, int to) {
    int end = next(line, from, to);
    for (int field = 1; field < keyFields && end >= 0; field++) {
      end = next(line, end + separatorLength, to);
    }
    return end < 0 ? to : end;
  }

  int valueStart(int keyEnd, int to) {
    return Math.min(keyEnd + separatorLength, to);
  }

  private int next(byte[] line, int from, int to) {
    return separatorLength == 1
        ? Bytes.indexOf(line, from, to, firstByte)
        : Bytes.indexOf(line, from, to, separator);
  }
}
