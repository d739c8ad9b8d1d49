package io.mrawk;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.airlift.compress.snappy.SnappyHadoopStreams;
import io.airlift.compress.zstd.ZstdOutputStream;
import io.mrawk.runtime.compression.Compression;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorOutputStream;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorOutputStream.BlockSize;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorOutputStream.Parameters;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZOutputStream;

/** Compressed files for tests. Text stands for its bytes. */
public final class PackedText {
  private PackedText() {}

  public static String of(Compression format, String text) throws IOException {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    try (OutputStream out =
        switch (format) {
          case GZIP -> new GZIPOutputStream(file);
          case BZIP2 -> new BZip2CompressorOutputStream(file, 1);
          case XZ -> new XZOutputStream(file, new LZMA2Options(0));
          case ZSTD -> new ZstdOutputStream(file);
          case LZ4 -> new FramedLZ4CompressorOutputStream(file, new Parameters(BlockSize.K64));
          case SNAPPY -> new SnappyHadoopStreams().createOutputStream(file);
          case DEFLATE -> new DeflaterOutputStream(file);
        }) {
      out.write(text.getBytes(ISO_8859_1));
    }
    return file.toString(ISO_8859_1);
  }
}
