package io.mrawk.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrawk.text.BlockOutput;
import java.io.IOException;
import java.io.Writer;

/** A context's writer as a stream. A run writes whole statements, so it splits no character. */
final class WriterOutput extends BlockOutput {
  private final Writer writer;

  WriterOutput(Writer writer) {
    this.writer = writer;
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    writer.write(new String(bytes, offset, length, UTF_8));
  }

  @Override
  public void flush() throws IOException {
    writer.flush();
  }
}
