package io.mrawk.runtime.compression;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.mrawk.runtime.value.HeldBytes;
import io.mrawk.text.BlockInput;
import io.mrawk.text.FileKind;
import java.io.ByteArrayInputStream;
import java.io.FileInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import org.jspecify.annotations.Nullable;

/**
 * The text of a file, unpacked if its first bytes call for that. Nothing is read until the script
 * asks, since a pipe may have nothing to give yet.
 */
public final class DetectedInput extends BlockInput implements HeldBytes.Part {
  private final String name;
  private InputStream source;

  /** What is left of the text's first bytes, once they have been read. */
  private @Nullable ByteArrayInputStream start;

  /** The bytes that have been read from the file, and those of the text that they gave. */
  private long storedBytes;

  private long textBytes;

  private DetectedInput(InputStream file, String name) {
    this.source =
        new FilterInputStream(file) {
          @Override
          public int read(byte[] into, int offset, int length) throws IOException {
            int count = super.read(into, offset, length);
            storedBytes += Math.max(count, 0);
            return count;
          }
        };
    this.name = name;
  }

  /**
   * The text of a file. Its reads throw {@link UnpackException} if the file holds no text. A
   * regular file of plain text is given back as it is, so that threads can share it.
   */
  public static InputStream of(InputStream file, String name) throws IOException {
    if (file instanceof FileInputStream && file.available() > 0) {
      String head = readHead(file);
      boolean isRewound = file.skip(-head.length()) == -head.length();
      if (!isRewound) {
        throw new IOException("cannot go back to the start of the file");
      }
      if (FileKind.of(head) == null && Compression.of(name, head) == null) {
        return file;
      }
    }
    return new DetectedInput(file, name);
  }

  /** The first bytes. A line that comes through a pipe by itself must not wait for more. */
  public static String readHead(InputStream file) throws IOException {
    byte[] bytes = new byte[FileKind.HEAD_LENGTH];
    String head = "";
    for (int count = 0;
        count >= 0 && head.length() < bytes.length && Compression.mayStartMark(head); ) {
      count = file.read(bytes, 0, bytes.length - head.length());
      head = head.concat(new String(bytes, 0, Math.max(count, 0), ISO_8859_1));
    }
    return head;
  }

  @Override
  protected int readSome(byte[] into, int offset, int length) throws IOException {
    if (start == null) {
      start = begin();
    }
    int count = (start.available() > 0 ? start : source).read(into, offset, length);
    textBytes += Math.max(count, 0);
    return count;
  }

  /** About how much of the file holds this much of the text's start. Any thread may ask. */
  public long storedLengthOf(long text) {
    return (long) ((double) text * (double) storedBytes / (double) Math.max(textBytes, 1));
  }

  private ByteArrayInputStream begin() throws IOException {
    String head = readHead(source);
    Compression format = Compression.of(name, head);
    if (format != null) {
      source = format.unpack(new SequenceInputStream(streamOf(head), source));
      head = readHead(source);
    }
    FileKind kind = FileKind.of(head);
    if (kind != null && !kind.isWideText()) {
      throw new UnpackException(
          kind.refusal(format == null ? "it" : "the content of its " + format.title + " data"),
          null);
    }
    if (head.isEmpty()) {
      // A terminal gives its end only once.
      source.close();
      source = InputStream.nullInputStream();
    }
    return streamOf(head);
  }

  private static ByteArrayInputStream streamOf(String head) {
    return new ByteArrayInputStream(head.getBytes(ISO_8859_1));
  }

  @Override
  public void addTo(HeldBytes held) {
    held.addValue(source);
  }

  @Override
  public void close() throws IOException {
    source.close();
  }
}
