package io.mrawk.hadoop.codec;

import io.mrawk.runtime.compression.Compression;
import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.io.compress.CompressionInputStream;
import org.apache.hadoop.io.compress.Decompressor;
import org.apache.hadoop.io.compress.DefaultCodec;
import org.jspecify.annotations.Nullable;

/** Reads {@code .deflate} files. Hadoop's reader can take a damaged header for the text's end. */
public final class CheckedDeflateCodec extends DefaultCodec {
  @Override
  public CompressionInputStream createInputStream(InputStream file) throws IOException {
    return new UnpackingStream(getConf(), Compression.DEFLATE, file);
  }

  @Override
  public CompressionInputStream createInputStream(InputStream file, @Nullable Decompressor unused)
      throws IOException {
    return createInputStream(file);
  }
}
