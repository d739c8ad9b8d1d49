package io.mrawk.runtime.compression;

import io.airlift.compress.lz4.Lz4Compressor;
import io.airlift.compress.snappy.SnappyHadoopStreams;
import io.airlift.compress.zstd.ZstdOutputStream;
import io.mrawk.text.BlockOutput;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZOutputStream;

/**
 * Writes each block of text as a complete member of a compressed file. The file is therefore valid
 * after every flush, and a script with thousands of files open holds only one encoder at a time.
 */
final class PackedOutput extends BlockOutput {
  private static final int LARGEST_MEMBER = 1 << 20;

  /** After the mark: independent blocks of up to 4 MB, and the checksum of those two bytes. */
  private static final byte[] LZ4_HEADER = {4, 0x22, 0x4D, 0x18, 0x60, 0x70, 0x73};

  private final Compression format;
  private final OutputStream file;
  private boolean hasMember;

  PackedOutput(Compression format, OutputStream file) {
    this.format = format;
    this.file = file;
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    hasMember = true;
    int done = 0;
    do {
      int count = Math.min(length - done, LARGEST_MEMBER);
      file.write(member(bytes, offset + done, count));
      done += count;
    } while (done < length);
    file.flush();
  }

  private byte[] member(byte[] text, int offset, int length) throws IOException {
    if (format == Compression.LZ4) {
      return lz4Frame(text, offset, length);
    }
    ByteArrayOutputStream member = new ByteArrayOutputStream();
    try (OutputStream encoder =
        switch (format) {
          case GZIP -> new GZIPOutputStream(member);
          case BZIP2 ->
              new BZip2CompressorOutputStream(
                  member, BZip2CompressorOutputStream.chooseBlockSize(length));
          case XZ -> {
            LZMA2Options options = new LZMA2Options();
            options.setDictSize(Math.max(length, LZMA2Options.DICT_SIZE_MIN));
            yield new XZOutputStream(member, options);
          }
          case ZSTD -> new ZstdOutputStream(member);
          case SNAPPY -> new SnappyHadoopStreams().createOutputStream(member);
          default -> new DeflaterOutputStream(member);
        }) {
      encoder.write(text, offset, length);
    }
    return member.toByteArray();
  }

  /** A frame of one block. The library that writes frames has a very slow encoder. */
  private static byte[] lz4Frame(byte[] text, int offset, int length) {
    Lz4Compressor encoder = new Lz4Compressor();
    byte[] block = new byte[encoder.maxCompressedLength(length)];
    int size = encoder.compress(text, offset, length, block, 0, block.length);
    ByteBuffer frame = ByteBuffer.allocate(LZ4_HEADER.length + size + 2 * Integer.BYTES);
    return frame.put(LZ4_HEADER).putInt(Integer.reverseBytes(size)).put(block, 0, size).array();
  }

  /** A file of no bytes is not valid in most formats, so it gets an empty member. */
  @Override
  public void close() throws IOException {
    try (file) {
      if (!hasMember) {
        write(new byte[0], 0, 0);
      }
    }
  }
}
