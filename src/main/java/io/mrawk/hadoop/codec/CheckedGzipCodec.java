package io.mrawk.hadoop.codec;

import io.mrawk.runtime.compression.Compression;
import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.io.compress.CompressionInputStream;
import org.apache.hadoop.io.compress.Decompressor;
import org.apache.hadoop.io.compress.GzipCodec;
import org.jspecify.annotations.Nullable;

/** Reads {@code .gz} files. Hadoop's reader takes a BGZF file that is cut short for a whole one. */
public final class CheckedGzipCodec extends GzipCodec {
  @Override
  public CompressionInputStream createInputStream(InputStream file) throws IOException {
    return new UnpackingStream(getConf(), Compression.GZIP, file);
  }

  @Override
  public CompressionInputStream createInputStream(InputStream file, @Nullable Decompressor unused)
      throws IOException {
    return createInputStream(file);
  }
}
