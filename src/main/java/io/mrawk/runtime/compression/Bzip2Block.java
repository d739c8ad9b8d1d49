package io.mrawk.runtime.compression;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.mrawk.text.BlockInput;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;

/**
 * The text of one bzip2 block. The library reads only whole streams, so it is given the block as
 * the start of one. It reads all of a block before it gives any text, and asks for the next block
 * only when it has given all the text and compared its checksum.
 */
final class Bzip2Block extends BlockInput {
  /** A stream's header for the largest size of block, and the mark of a block. */
  private static final byte[] START = "BZh91AY&SY".getBytes(US_ASCII);

  private final InputStream decoder;
  private boolean hasTakenBlock;
  private boolean hasEnded;

  /** Takes the block that follows its checksum in {@code bits}, and up to seven bits more. */
  @SuppressWarnings("InputStreamSlowMultibyteRead") // The decoder asks for one byte at a time.
  Bzip2Block(Bzip2Bits bits, int checksum) throws IOException {
    ByteBuffer head = ByteBuffer.allocate(START.length + Integer.BYTES);
    head.put(START).putInt(checksum).flip();
    decoder =
        new BZip2CompressorInputStream(
            new InputStream() {
              @Override
              public int read() throws IOException {
                if (hasTakenBlock) {
                  throw new EndOfBlock();
                }
                return head.hasRemaining() ? Byte.toUnsignedInt(head.get()) : bits.read(Byte.SIZE);
              }
            });
    hasTakenBlock = true;
  }

  @Override
  protected int readSome(byte[] into, int offset, int length) throws IOException {
    if (hasEnded) {
      return -1;
    }
    int count = 0;
    try {
      for (; count < length; count++) {
        into[offset + count] = (byte) decoder.read();
      }
    } catch (EndOfBlock e) {
      hasEnded = true;
    }
    return count;
  }

  private static final class EndOfBlock extends IOException {
    private static final long serialVersionUID = 1L;
  }
}
