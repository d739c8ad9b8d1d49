package io.mrawk.format.parquet;

import io.airlift.compress.Decompressor;
import io.airlift.compress.MalformedInputException;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import io.airlift.compress.zstd.ZstdDecompressor;
import io.mrawk.jvm.Words;
import io.mrawk.text.Str;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;
import org.apache.parquet.format.CompressionCodec;
import org.jspecify.annotations.Nullable;

/** Unpacks the pages that one thread reads of a file. */
final class PageUnpacker {
  private static final int GZIP_BUFFER = 16 << 10;

  /** It is kept for its tables, which take long to allocate. */
  private @Nullable Decompressor zstd;

  /** Fills {@code page} from {@code at} up to {@code end}. */
  void unpack(CompressionCodec codec, Str packed, byte[] page, int at, int end) throws IOException {
    int length =
        switch (codec) {
          case UNCOMPRESSED -> {
            System.arraycopy(packed.bytes, packed.start, page, at, packed.length());
            yield packed.length();
          }
          case SNAPPY -> unpack(new SnappyDecompressor(), packed, page, at, end);
          case ZSTD -> {
            zstd = zstd == null ? new ZstdDecompressor() : zstd;
            yield unpack(zstd, packed, page, at, end);
          }
          case GZIP -> unpackGzip(packed, page, at, end);
          case LZ4_RAW -> unpack(new Lz4Decompressor(), packed, page, at, end);
          case LZ4 -> unpackOldLz4(packed, page, at, end);
          default ->
              throw new UnsupportedOperationException(
                  "it is compressed with "
                      + codec
                      + ", and mrawk reads only Snappy, zstd, gzip and LZ4");
        };
    Damage.require(length == end - at, "a page does not have the size that it declares");
  }

  private static int unpack(Decompressor codec, Str packed, byte[] page, int at, int end) {
    return codec.decompress(packed.bytes, packed.start, packed.length(), page, at, end - at);
  }

  private static int unpackGzip(Str packed, byte[] page, int at, int end) throws IOException {
    try (InputStream text =
        new GZIPInputStream(
            new ByteArrayInputStream(packed.bytes, packed.start, packed.length()), GZIP_BUFFER)) {
      // Reading past the end checks the stream's checksum.
      return text.readNBytes(page, at, end - at) + (text.read() < 0 ? 0 : 1);
    }
  }

  /**
   * Under this codec, Hadoop's writers put sizes before each block and others wrote one bare block.
   */
  private static int unpackOldLz4(Str packed, byte[] page, int at, int end) {
    try {
      int filled = at;
      int blockEnd = at;
      for (int from = packed.start; from < packed.end; ) {
        if (filled == blockEnd) {
          blockEnd += sizeAt(packed, from, end - filled);
          from += Integer.BYTES;
        }
        int length = sizeAt(packed, from, packed.end - from - Integer.BYTES);
        from += Integer.BYTES + length;
        filled +=
            unpack(
                new Lz4Decompressor(),
                new Str(packed.bytes, from - length, from),
                page,
                filled,
                blockEnd);
      }
      return filled - at;
    } catch (Damage | MalformedInputException notHadoops) {
      return unpack(new Lz4Decompressor(), packed, page, at, end);
    }
  }

  private static int sizeAt(Str packed, int at, int most) {
    int size = Integer.reverseBytes((int) Words.get(packed.bytes, at));
    Damage.require(size > 0 && size <= most, "a block is too long");
    return size;
  }
}
