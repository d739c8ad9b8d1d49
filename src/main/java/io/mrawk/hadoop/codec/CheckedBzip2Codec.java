package io.mrawk.hadoop.codec;

import io.mrawk.runtime.compression.Bzip2Split;
import io.mrawk.runtime.compression.Compression;
import io.mrawk.text.BlockInput;
import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.fs.Seekable;
import org.apache.hadoop.io.compress.BZip2Codec;
import org.apache.hadoop.io.compress.CompressionInputStream;
import org.apache.hadoop.io.compress.Decompressor;
import org.apache.hadoop.io.compress.SplitCompressionInputStream;
import org.apache.hadoop.util.Progressable;
import org.jspecify.annotations.Nullable;

/**
 * Reads {@code .bz2} files, whole or in splits. Hadoop's reader passes over whatever does not look
 * like a block, and before 3.3.5 it fails on sound files that it reads whole.
 */
public final class CheckedBzip2Codec extends BZip2Codec {
  @Override
  public CompressionInputStream createInputStream(InputStream file) throws IOException {
    // As in Hadoop, a file of no bytes has no lines, which a split allows and a whole file does
    // not.
    Bzip2Split text = new Bzip2Split(offset -> file, 0, Long.MAX_VALUE);
    return new UnpackingStream(getConf(), Compression.BZIP2, file, text);
  }

  @Override
  public CompressionInputStream createInputStream(InputStream file, @Nullable Decompressor unused)
      throws IOException {
    return createInputStream(file);
  }

  @Override
  public SplitCompressionInputStream createInputStream(
      InputStream file, @Nullable Decompressor unused, long start, long end, READ_MODE mode)
      throws IOException {
    Bzip2Split text = split(file, start, end, () -> {});
    return new UnpackingStream(getConf(), Compression.BZIP2, file, text) {
      @Override
      public long getAdjustedStart() {
        return start;
      }

      @Override
      public long getAdjustedEnd() {
        return end;
      }

      /** Hadoop's readers finish their last line once this is greater than the end. */
      @Override
      public long getPos() {
        return Math.max(start, text.blockStart() + 1);
      }
    };
  }

  /** A split of a file that can seek. It may read far without giving text, and reports that. */
  public static Bzip2Split split(InputStream file, long start, long end, Progressable task)
      throws IOException {
    InputStream reported =
        new BlockInput() {
          @Override
          protected int readSome(byte[] into, int offset, int length) throws IOException {
            task.progress();
            return file.read(into, offset, length);
          }
        };
    return new Bzip2Split(
        offset -> {
          if (((Seekable) file).getPos() != offset) {
            ((Seekable) file).seek(offset);
          }
          return reported;
        },
        start,
        end);
  }
}
