package io.mrawk.text;

import java.io.IOException;
import java.io.OutputStream;

/** A stream that is defined by writes of many bytes. */
public abstract class BlockOutput extends OutputStream {
  @Override
  public abstract void write(byte[] bytes, int offset, int length) throws IOException;

  @Override
  public final void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }
}
