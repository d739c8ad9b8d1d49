package io.mrawk.hadoop.codec;

import io.airlift.compress.zstd.ZstdOutputStream;
import io.mrawk.runtime.compression.Compression;

/** Reads and writes {@code .zst} files. */
public final class ZstdCodec extends PortableCodec {
  public ZstdCodec() {
    super(
        Compression.ZSTD,
        "org.apache.hadoop.io.compress.ZStandardCodec",
        file -> new ZstdOutputStream(file));
  }
}
