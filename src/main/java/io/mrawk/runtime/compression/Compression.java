package io.mrawk.runtime.compression;

import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** A compressed format, known by the end of a file's name. Asking for one loads no library. */
public enum Compression {
  GZIP(".gz", "gzip", "\37\213"),
  BZIP2(".bz2", "bzip2", "BZh"),
  XZ(".xz", "xz", "\3757zXZ"),
  ZSTD(".zst", "zstd", "(\265/\375"),
  LZ4(".lz4", "LZ4", "\4\"M\30"),
  /** Hadoop's blocks, which have no mark. */
  SNAPPY(".snappy", "Snappy", ""),
  /** A zlib stream, whose first byte varies with the size of its window. */
  DEFLATE(".deflate", "deflate", "x");

  public final String suffix;

  /** What messages call the format. */
  final String title;

  /** The bytes that each member of a file starts with. */
  final String mark;

  Compression(String suffix, String title, String mark) {
    this.suffix = suffix;
    this.title = title;
    this.mark = mark;
  }

  /** Whether a member starts with these bytes. */
  boolean isMark(String head) {
    return (this == DEFLATE && !head.isEmpty())
        ? ZlibMember.startsWith(head.charAt(0))
        : head.startsWith(mark);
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
   * The text in a file. Its reads throw {@link UnpackException}, and closing it closes the file.
   */
  public InputStream unpack(InputStream file) {
    return new UnpackedInput(this, file);
  }
}
