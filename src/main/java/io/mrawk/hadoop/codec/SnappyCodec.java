package io.mrawk.hadoop.codec;

import io.airlift.compress.snappy.SnappyHadoopStreams;
import io.mrawk.runtime.compression.Compression;

/** Reads and writes {@code .snappy} files, which hold Hadoop's blocks. */
public final class SnappyCodec extends PortableCodec {
  public SnappyCodec() {
    super(
        Compression.SNAPPY,
        "org.apache.hadoop.io.compress.SnappyCodec",
        file -> new SnappyHadoopStreams().createOutputStream(file));
  }
}
