package io.mrawk.hadoop.codec;

import io.mrawk.runtime.compression.Compression;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionInputStream;
import org.apache.hadoop.io.compress.CompressionOutputStream;
import org.apache.hadoop.io.compress.Compressor;
import org.apache.hadoop.io.compress.Decompressor;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/**
 * A codec for whole files of text, in pure Java. It gives way to Hadoop's own where that works. A
 * task decides this for itself, since a client may lack a library that the nodes have.
 */
abstract class PortableCodec extends Configured implements CompressionCodec {
  /** Makes a stream whose closing ends the compressed data. */
  interface Packer {
    OutputStream pack(OutputStream file) throws IOException;
  }

  private final Compression format;
  private final Packer packer;

  /** The class of Hadoop's codec for the format, if it has one. */
  final @Nullable String hadoopClass;

  PortableCodec(Compression format, @Nullable String hadoopClass, Packer packer) {
    this.packer = packer;
    this.format = format;
    this.hadoopClass = hadoopClass;
  }

  /** Hadoop's codec, if the library that it needs is here. */
  private @Nullable CompressionCodec hadoopCodec() {
    Class<?> type = hadoopClass == null ? null : getConf().getClassByNameOrNull(hadoopClass);
    if (type == null) {
      return null;
    }
    try {
      CompressionCodec codec = (CompressionCodec) ReflectionUtils.newInstance(type, getConf());
      codec.createDecompressor().end();
      return codec;
    } catch (RuntimeException | LinkageError libraryIsMissing) {
      return null;
    }
  }

  @Override
  public String getDefaultExtension() {
    return format.suffix;
  }

  @Override
  public CompressionInputStream createInputStream(InputStream file) throws IOException {
    // Hadoop's LZ4 and Snappy readers take a truncated file for a whole one.
    CompressionCodec own = format == Compression.ZSTD ? hadoopCodec() : null;
    return own == null ? new UnpackingStream(getConf(), format, file) : own.createInputStream(file);
  }

  @Override
  public CompressionInputStream createInputStream(InputStream file, @Nullable Decompressor unused)
      throws IOException {
    return createInputStream(file);
  }

  @Override
  public CompressionOutputStream createOutputStream(OutputStream file) throws IOException {
    CompressionCodec own = hadoopCodec();
    // Hadoop closes the file itself, after the compressed data has ended.
    return own == null
        ? new Output(file, packer.pack(CloseShieldOutputStream.wrap(file)))
        : own.createOutputStream(file);
  }

  @Override
  public CompressionOutputStream createOutputStream(OutputStream file, @Nullable Compressor unused)
      throws IOException {
    return createOutputStream(file);
  }

  /** The streams keep their own state, so there is nothing for Hadoop to pool. */
  @Override
  public @Nullable Class<? extends Decompressor> getDecompressorType() {
    return null;
  }

  @Override
  public @Nullable Decompressor createDecompressor() {
    return null;
  }

  /** Only SequenceFiles and the shuffle ask, and they would write what nothing can read. */
  @Override
  public Class<? extends Compressor> getCompressorType() {
    throw notForBlocks();
  }

  @Override
  public Compressor createCompressor() {
    throw notForBlocks();
  }

  static UnsupportedOperationException notForBlocks() {
    return new UnsupportedOperationException(
        "mrawk's codecs are for files of text, and not for SequenceFiles or a map's output");
  }

  private static final class Output extends CompressionOutputStream {
    private final OutputStream text;
    private boolean isFinished;

    Output(OutputStream file, OutputStream text) {
      super(file);
      this.text = text;
    }

    @Override
    public void write(int value) throws IOException {
      text.write(value);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      text.write(bytes, offset, length);
    }

    @Override
    public void finish() throws IOException {
      if (!isFinished) {
        isFinished = true;
        text.close();
      }
    }

    @Override
    public void resetState() {
      throw notForBlocks();
    }
  }
}
