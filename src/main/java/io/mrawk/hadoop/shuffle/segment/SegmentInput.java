package io.mrawk.hadoop.shuffle.segment;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.io.compress.CodecPool;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.Decompressor;
import org.apache.hadoop.mapred.IFileInputStream;
import org.jspecify.annotations.Nullable;

/** The bytes of a stored segment, checked and decompressed. */
public final class SegmentInput implements Closeable {
  private final InputStream source;
  private final InputStream checked;
  private final @Nullable Decompressor decompressor;
  private final InputStream in;

  public SegmentInput(
      InputStream source, long storedLength, @Nullable CompressionCodec codec, Configuration conf)
      throws IOException {
    this.source = source;
    checked = new IFileInputStream(source, storedLength, conf);
    decompressor = codec == null ? null : CodecPool.getDecompressor(codec);
    if (codec == null || decompressor == null) {
      in = checked;
    } else {
      decompressor.reset();
      in = codec.createInputStream(checked, decompressor);
    }
  }

  public void readFully(byte[] target, int at, int count) throws IOException {
    // The JDK copies each read through a native buffer of the same size.
    for (int done = 0; done < count; ) {
      int step = Math.min(count - done, SegmentWriter.BLOCK_SIZE);
      IOUtils.readFully(in, target, at + done, step);
      done += step;
    }
  }

  /** Reads on to the checksum, which is verified only then. */
  public void expectEnd() throws IOException {
    if (in.read() >= 0) {
      throw new IOException("map output is longer than its index says");
    }
    // A decompressor may stop short of its stream's last bytes.
    checked.readAllBytes();
  }

  /** Gives up the decompressor and leaves the source open, for the next segment in it. */
  public void release() {
    CodecPool.returnDecompressor(decompressor);
  }

  @Override
  public void close() throws IOException {
    release();
    source.close();
  }
}
