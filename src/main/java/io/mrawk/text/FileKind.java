package io.mrawk.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import org.apache.commons.compress.archivers.ArchiveStreamFactory;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.jspecify.annotations.Nullable;

/** A kind of file that is not lines of text, known by its first bytes. */
public enum FileKind {
  UTF_32("UTF-32 text", "convert it with iconv -f UTF-32 -t UTF-8"),
  UTF_16("UTF-16 text", "convert it with iconv -f UTF-16 -t UTF-8, or save it as UTF-8"),
  PARQUET(
      "a Parquet file",
      "name the file itself as awk's input, not piped or compressed; in a job, use an awk mapper that does not fork and the default input format"),
  ORC("an ORC file", "export its rows as text or CSV first"),
  AVRO("an Avro file", "export its rows as text or CSV first"),
  ARROW("an Arrow file", "export its rows as text or CSV first"),
  RC_FILE("an RCFile", "export its rows as text or CSV first"),
  SEQUENCE_FILE(
      "a SequenceFile", "read it in a job with -inputformat SequenceFileAsTextInputFormat"),
  OLD_OFFICE("an Excel or other Office file", "save it as CSV first"),
  ZIP("a zip archive or an .xlsx file", "unpack it, or save it as CSV, first"),
  TAR("a tar archive"),
  SEVEN_ZIP("a 7z archive"),
  RAR("a RAR archive"),
  GZIP("compressed with gzip"),
  BZIP2("compressed with bzip2"),
  XZ("compressed with xz"),
  ZSTD("compressed with zstd"),
  LZ4("compressed with LZ4"),
  DEFLATE("compressed with zlib"),
  LEGACY_LZ4("compressed with lz4 -l"),
  LZMA("compressed with lzma"),
  LZIP("compressed with lzip"),
  LZO("compressed with lzop"),
  SNAPPY("compressed with Snappy in another form than Hadoop's"),
  COMPRESS("compressed with compress (.Z)");

  /** How much of a file {@link #of} looks at. */
  public static final int HEAD_LENGTH = 512;

  private final String description;
  private final String repair;

  FileKind(String description) {
    this(description, "unpack it first");
  }

  FileKind(String description, String repair) {
    this.description = description;
    this.repair = repair;
  }

  /** The kind of a file that starts with these bytes, or null if it may be text. */
  public static @Nullable FileKind of(byte[] bytes, int from, int to) {
    return of(new String(bytes, from, Math.min(to - from, HEAD_LENGTH), ISO_8859_1));
  }

  /** The same, for first bytes that are each held as a character. */
  public static @Nullable FileKind of(String head) {
    // Some marks are ordinary letters, and a run on text should not wait for the library to load.
    String detected = isBinary(head) ? detect(head.getBytes(ISO_8859_1)) : "";
    for (FileKind kind : values()) {
      if (kind.starts(head, detected)) {
        return kind;
      }
    }
    return null;
  }

  /** The name counts too, so that a file whose mark is damaged does not pass for text. */
  public static boolean isParquet(String name, String head) {
    return PARQUET.starts(head, "")
        || (name.endsWith(".parquet")
            && !head.isEmpty()
            && ("PAR1".startsWith(head) || (isBinary(head) && of(head) == null)));
  }

  /** What Commons Compress calls the format, or an empty string. */
  private static String detect(byte[] head) {
    try {
      return CompressorStreamFactory.detect(new ByteArrayInputStream(head));
    } catch (IOException notCompressed) {
      try {
        return ArchiveStreamFactory.detect(new ByteArrayInputStream(head));
      } catch (IOException noArchive) {
        return "";
      }
    }
  }

  /** Whether this is text in an encoding that ASCII is no part of. */
  public boolean isWideText() {
    return this == UTF_16 || this == UTF_32;
  }

  /** Says what the named file is, and what to do about it. */
  public String refusal(String name) {
    return name + " is " + description + ", which cannot be read as lines: " + repair;
  }

  private boolean starts(String head, String detected) {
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
      case ZIP -> detected.equals("zip");
      // The library goes by the first member's name if that starts as another mark does.
      case TAR -> detected.equals("tar") || head.startsWith("\0ustar", 256);
      case SEVEN_ZIP -> detected.equals("7z");
      case RAR -> head.startsWith("Rar!\32\7");
      case GZIP -> detected.equals("gz");
      // The library is content with "BZh". A block, or the end of the stream, must follow.
      case BZIP2 ->
          detected.equals("bzip2")
              && (head.startsWith("1AY&SY", 4) || head.startsWith("\27rE8P", 4));
      case XZ -> detected.equals("xz");
      case ZSTD -> detected.equals("zstd");
      case LZ4 -> detected.equals("lz4-framed");
      case DEFLATE -> head.startsWith("x") && inflates(head);
      case LEGACY_LZ4 -> head.startsWith("\2!L\30");
      // The library is content with "]" and two NULs. The data after the header starts with a
      // third.
      case LZMA -> detected.equals("lzma") && head.startsWith("\0", 13);
      case LZIP -> head.startsWith("LZIP\1") && isBinary(head);
      case LZO -> head.startsWith("\211LZO\0");
      case SNAPPY -> detected.equals("snappy-framed") || head.startsWith("\202SNAPPY\0");
      case COMPRESS -> detected.equals("z");
    };
  }

  /** Text such as "x^2" starts with zlib's mark, so the bytes after the mark must decode too. */
  private static boolean inflates(String head) {
    if (head.length() < 2 || "\1^\234\332".indexOf(head.charAt(1)) < 0) {
      return false;
    }
    Inflater inflater = new Inflater();
    try {
      inflater.setInput(head.getBytes(ISO_8859_1));
      byte[] text = new byte[HEAD_LENGTH];
      for (int count = 1; count > 0; ) {
        count = inflater.inflate(text);
      }
      return inflater.finished() || (head.length() == HEAD_LENGTH && isBinary(head));
    } catch (DataFormatException e) {
      return false;
    } finally {
      inflater.end();
    }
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
  public static boolean isBinary(String head) {
    for (int i = 0; i < head.length(); i++) {
      char value = head.charAt(i);
      if (value == 0 || (value >= '\16' && value < '\32')) {
        return true;
      }
    }
    return false;
  }
}
