package io.mrawk.syntax;

import io.mrawk.text.Str;
import io.mrawk.text.Utf8;
import java.util.Arrays;

/** A script's bytes under the name that messages give it. Lines and columns count from 1. */
public final class SourceFile {
  private final String name;
  private final Str text;
  private final int[] lineStarts;

  /** Offsets count from after a byte order mark, as an editor's do. */
  public SourceFile(String name, byte[] bytes) {
    this.name = name;
    int start = Utf8.byteOrderMark(bytes, 0, bytes.length);
    this.text = new Str(Arrays.copyOfRange(bytes, start, bytes.length));
    this.lineStarts = findLineStarts(text.bytes);
  }

  private static int[] findLineStarts(byte[] bytes) {
    int[] starts = new int[16];
    int count = 1;
    for (int i = 0; i < bytes.length; i++) {
      if (bytes[i] == '\n') {
        if (count == starts.length) {
          starts = Arrays.copyOf(starts, 2 * count);
        }
        starts[count++] = i + 1;
      }
    }
    return Arrays.copyOf(starts, count);
  }

  /** The same text under another name. */
  public SourceFile named(String other) {
    return new SourceFile(other, text.bytes);
  }

  public String name() {
    return name;
  }

  public Str text() {
    return text;
  }

  public int lineCount() {
    return lineStarts.length;
  }

  public int lineAt(int offset) {
    int found = Arrays.binarySearch(lineStarts, offset);
    return found >= 0 ? found + 1 : -found - 1;
  }

  /** Counts characters, not bytes. */
  public int columnAt(int offset) {
    return Utf8.count(text.bytes, lineStart(lineAt(offset)), offset) + 1;
  }

  public int lineStart(int line) {
    return lineStarts[line - 1];
  }

  /** A line without its LF or CRLF. */
  public Str line(int line) {
    int start = lineStart(line);
    int end = line < lineStarts.length ? lineStarts[line] - 1 : text.length();
    return text.slice(start, end > start && text.at(end - 1) == '\r' ? end - 1 : end);
  }
}
