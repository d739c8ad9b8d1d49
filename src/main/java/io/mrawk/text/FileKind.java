package io.mrawk.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import org.jspecify.annotations.Nullable;

/** A kind of file that is not lines of text, known by its first bytes. */
public enum FileKind {
  UTF_32("UTF-32 text", "convert it with iconv -f UTF-32 -t UTF-8"),
  UTF_16("UTF-16 text", "convert it with iconv -f UTF-16 -t UTF-8, or save it as UTF-8"),
  PARQUET("a Parquet file", "export its rows as text or CSV first"),
  ORC("an ORC file", "export its rows as text or CSV first"),
  AVRO("an Avro file", "export its rows as text or CSV first"),
  ARROW("an Arrow file", "export its rows as text or CSV first"),
  RC_FILE("an RCFile", "export its rows as text or CSV first"),
  SEQUENCE_FILE(
      "a SequenceFile", "read it in a job with -inputformat SequenceFileAsTextInputFormat"),
  OLD_OFFICE("an Excel or other Office file", "save it as CSV first"),
  ZIP("a zip archive or an .xlsx file", "unpack it, or save it as CSV, first"),
  TAR("a tar archive", "unpack it first"),
  SEVEN_ZIP("a 7z archive", "unpack it first"),
  RAR("a RAR archive", "unpack it first"),
  GZIP("compressed with gzip", "unpack it first, or read it by a name that ends in .gz"),
  BZIP2("compressed with bzip2", "unpack it first, or read it by a name that ends in .bz2"),
  XZ("compressed with xz", "unpack it first, or read it by a name that ends in .xz"),
  ZSTD("compressed with zstd", "unpack it first, or read it by a name that ends in .zst"),
  LZ4("compressed with LZ4", "unpack it first, or read it by a name that ends in .lz4"),
  LZO("compressed with lzop", "unpack it first"),
  SNAPPY("compressed with Snappy", "unpack it first"),
  COMPRESS("compressed with compress", "unpack it first");

  /** How much of a file {@link #of} looks at. */
  public static final int HEAD_LENGTH = 512;

  private static final int TAR_MARK_OFFSET = 257;

  private final String description;
  private final String repair;

  FileKind(String description, String repair) {
    this.description = description;
    this.repair = repair;
  }

  /** The kind of a file that starts with these bytes, or null if it may be text. */
  public static @Nullable FileKind of(byte[] bytes, int from, int to) {
    String head = new String(bytes, from, Math.min(to - from, HEAD_LENGTH), ISO_8859_1);
    for (FileKind kind : values()) {
      if (kind.starts(head)) {
        return kind;
      }
    }
    return null;
  }

  /** Whether this is text in an encoding that ASCII is no part of. */
  public boolean isWideText() {
    return this == UTF_16 || this == UTF_32;
  }

  /** Says what the named file is, and what to do about it. */
  public String refusal(String name) {
    return name + " is " + description + ", which cannot be read as lines: " + repair;
  }

  private boolean starts(String head) {
    return switch (this) {
      case UTF_32 -> head.startsWith("\377\376\0\0") || head.startsWith("\0\0\376\377");
      case UTF_16 ->
          head.startsWith("\377\376") || head.startsWith("\376\377") || isWideAscii(head);
      case PARQUET -> (head.startsWith("PAR1") || head.startsWith("PARE")) && isBinary(head);
      case ORC -> head.startsWith("ORC") && isBinary(head);
      case AVRO -> head.startsWith("Obj\1") && (head.contains("avro.") || isBinary(head));
      case ARROW -> head.startsWith("ARROW1\0\0");
      case RC_FILE -> head.startsWith("RCF\1") && isBinary(head);
      case SEQUENCE_FILE -> head.startsWith("SEQ\6");
      case OLD_OFFICE -> head.startsWith("\320\317\21\340");
      case ZIP -> head.startsWith("PK\3\4");
      case TAR -> head.startsWith("\0ustar", TAR_MARK_OFFSET - 1);
      case SEVEN_ZIP -> head.startsWith("7z\274\257'\34");
      case RAR -> head.startsWith("Rar!\32\7");
      case GZIP -> head.startsWith("\37\213\10");
      case BZIP2 -> head.startsWith("BZh") && head.startsWith("1AY&SY", 4);
      case XZ -> head.startsWith("\3757zXZ\0");
      case ZSTD -> head.startsWith("(\265/\375");
      case LZ4 -> head.startsWith("\4\"M\30");
      case LZO -> head.startsWith("\211LZO\0");
      case SNAPPY -> head.startsWith("\377\6\0\0sNaPpY") || head.startsWith("\202SNAPPY\0");
      case COMPRESS -> head.startsWith("\37\235") && isBinary(head);
    };
  }

  /** Without a byte order mark, UTF-16 shows as a NUL beside each of the first few letters. */
  private static boolean isWideAscii(String head) {
    int letters = 4;
    if (head.length() < 2 * letters) {
      return false;
    }
    int side = head.charAt(0) == 0 ? 0 : 1;
    for (int i = 0; i < 2 * letters; i++) {
      if ((head.charAt(i) == 0) != (i % 2 == side)) {
        return false;
      }
    }
    return true;
  }

  /** A line may start with ORCL or PAR1 too. Text has no such byte, even with Hive's separators. */
  private static boolean isBinary(String head) {
    for (int i = 0; i < head.length(); i++) {
      char value = head.charAt(i);
      if (value == 0 || (value >= '\16' && value < '\32')) {
        return true;
      }
    }
    return false;
  }
}
