package io.mrawk.hadoop.codec;

import io.airlift.compress.lz4.Lz4HadoopStreams;
import io.mrawk.runtime.compression.Compression;

/** Reads {@code .lz4} files from Hadoop or the lz4 tool, and writes them as Hadoop does. */
public final class Lz4Codec extends PortableCodec {
  public Lz4Codec() {
    super(
        Compression.LZ4,
        "org.apache.hadoop.io.compress.Lz4Codec",
        file -> new Lz4HadoopStreams().createOutputStream(file));
  }
}
