package io.mrawk.hadoop.codec;

import io.airlift.compress.snappy.SnappyHadoopStreams;
import io.mrawk.runtime.compression.Compression;
import java.io.IOException;
import java.io.OutputStream;

/** Reads and writes {@code .snappy} files, which hold Hadoop's blocks. */
public final class SnappyCodec extends PortableCodec {
  public SnappyCodec() {
    super(Compression.SNAPPY, "org.apache.hadoop.io.compress.SnappyCodec");
  }

  @Override
  OutputStream pack(OutputStream file) throws IOException {
    return new SnappyHadoopStreams().createOutputStream(file);
  }
}
