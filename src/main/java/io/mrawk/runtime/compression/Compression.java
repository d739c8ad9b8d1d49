package io.mrawk.runtime.compression;

import io.mrawk.text.FileKind;
import java.io.InputStream;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/**
 * A compressed format that mrawk reads and writes. Asking about a file of text loads no library.
 */
public enum Compression {
  GZIP(".gz", "gzip", "\37\213", FileKind.GZIP),
  BZIP2(".bz2", "bzip2", "BZh", FileKind.BZIP2),
  XZ(".xz", "xz", "\3757zXZ", FileKind.XZ),
  ZSTD(".zst", "zstd", "(\265/\375", FileKind.ZSTD),
  LZ4(".lz4", "LZ4", "\4\"M\30", FileKind.LZ4),
  /** Hadoop's blocks, which have no mark. */
  SNAPPY(".snappy", "Snappy", "", null),
  /** A zlib stream, whose first byte varies with the size of its window. */
  DEFLATE(".deflate", "deflate", "x", FileKind.DEFLATE);

  public final String suffix;

  /** What messages call the format. */
  final String title;

  /** The bytes that each member of a file starts with. */
  final String mark;

  /** Null if a file's first bytes cannot show the format. */
  private final @Nullable FileKind kind;

  Compression(String suffix, String title, String mark, @Nullable FileKind kind) {
    this.kind = kind;
    this.suffix = suffix;
    this.title = title;
    this.mark = mark;
  }

  /** Whether a member starts with these bytes. */
  boolean isMark(String head) {
    if (this == DEFLATE && !head.isEmpty()) {
      return ZlibMember.startsWith(head.charAt(0));
    }
    return head.startsWith(mark);
  }

  /** The format that a name promises, if any. As in Hadoop, case does not matter. */
  public static @Nullable Compression of(String name) {
    for (Compression format : values()) {
      int length = format.suffix.length();
      if (name.regionMatches(true, name.length() - length, format.suffix, 0, length)) {
        return format;
      }
    }
    return null;
  }

  /**
   * The format of a file that starts with {@code head}. The name decides only if those bytes show
   * no format: Hadoop's blocks have no mark, and a file whose mark is damaged must not pass for
   * text.
   */
  public static @Nullable Compression of(String name, String head) {
    Compression named = of(name);
    FileKind found = FileKind.of(head);
    if (found == null || found.isWideText()) {
      boolean needsName = named == SNAPPY || named == DEFLATE || FileKind.isBinary(head);
      return needsName || mayStartMark(head) ? named : null;
    }
    for (Compression format : values()) {
      if (format.kind == found) {
        // A file of zstd or LZ4 may start with a frame of notes, which is the same in both.
        return named == LZ4 && head.startsWith("*M", 1) ? LZ4 : format;
      }
    }
    return null;
  }

  /** Whether more bytes are needed to tell a compressed file from text. */
  static boolean mayStartMark(String head) {
    for (Compression format : values()) {
      if (format.mark.length() > 1
          && (format.mark.startsWith(head) || head.startsWith(format.mark))) {
        return !FileKind.isBinary(head) && head.indexOf('\n') < 0;
      }
    }
    return false;
  }

  /** Compresses what is written to a file. Closing the stream closes the file. */
  public OutputStream pack(OutputStream file) {
    return new PackedOutput(this, file);
  }

  /** Whether a member of this format may be appended to a file that starts with these bytes. */
  public boolean mayFollow(String head) {
    return head.isEmpty()
        || (of(suffix, head) == this && (isMark(head) || head.startsWith("*M", 1)));
  }

  /**
   * The text in a file. Its reads throw {@link UnpackException}, and closing it closes the file.
   */
  public InputStream unpack(InputStream file) {
    return new UnpackedInput(this, file);
  }
}
