package io.mrawk.hadoop.codec;

import io.mrawk.hadoop.task.context.TaskFailure;
import io.mrawk.runtime.compression.Compression;
import io.mrawk.runtime.compression.UnpackException;
import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.compress.SplitCompressionInputStream;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.jspecify.annotations.Nullable;

/** The text from one of mrawk's decoders, in the form in which Hadoop's readers take it. */
class UnpackingStream extends SplitCompressionInputStream {
  private final InputStream text;
  private final @Nullable String name;

  /** All the text of a file. */
  UnpackingStream(Configuration conf, Compression format, InputStream file) throws IOException {
    this(conf, format, file, format.unpack(file));
  }

  UnpackingStream(Configuration conf, Compression format, InputStream file, InputStream text)
      throws IOException {
    super(file, 0, Long.MAX_VALUE);
    this.text = text;
    // Hadoop gives a codec no name for its stream, and adds none to a failure.
    String input = conf.get(MRJobConfig.MAP_INPUT_FILE, "");
    this.name = Compression.of(input) == format ? input : null;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    try {
      return text.read(into, offset, length);
    } catch (UnpackException e) {
      throw name == null ? e : new TaskFailure("cannot read " + name + ": " + e.getMessage(), e);
    }
  }

  @Override
  public void resetState() {
    throw PortableCodec.notForBlocks();
  }

  @Override
  public void close() throws IOException {
    try (text) {
      super.close();
    }
  }
}
