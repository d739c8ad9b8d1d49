package io.mrawk.hadoop.codec;

import io.mrawk.runtime.compression.Compression;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZOutputStream;

/** Reads and writes {@code .xz} files. */
public final class XzCodec extends PortableCodec {
  public XzCodec() {
    super(Compression.XZ, null, file -> new XZOutputStream(file, new LZMA2Options()));
  }
}
