package io.mrawk.runtime.compression;

import io.airlift.compress.Decompressor;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import io.mrawk.text.BlockInput;
import io.mrawk.text.MemoryLimit;
import java.io.DataInputStream;
import java.io.IOException;

/**
 * The text of an LZ4 or Snappy file as Hadoop writes it. A block is the length of its text and then
 * chunks, each with its own length before it. The readers in Hadoop and aircompressor take a file
 * that stops within a block for a whole one.
 */
final class HadoopBlocksInput extends BlockInput {
  /** Hadoop's chunks hold 256 KB by default. */
  private static final int LARGEST_CHUNK = 64 << 20;

  /** No real length starts with a byte this high, so it marks a file of another kind. */
  private static final int LOWEST_TEXT_BYTE = '\t';

  private static final int HIGHEST_RATIO = 255;

  private final Decompressor decompressor;
  private final PackedInput packed;
  private final DataInputStream data;
  private byte[] chunk = new byte[0];
  private byte[] text = new byte[0];
  private int position;
  private int limit;
  private int leftInBlock;

  HadoopBlocksInput(Compression format, PackedInput packed) throws IOException {
    this.decompressor =
        format == Compression.LZ4 ? new Lz4Decompressor() : new SnappyDecompressor();
    this.packed = packed;
    this.data = new DataInputStream(packed);
    String head = packed.peek(1);
    if (!head.isEmpty() && head.charAt(0) >= LOWEST_TEXT_BYTE) {
      throw UnpackException.ofOtherBytes(format, true);
    }
  }

  @Override
  protected int readSome(byte[] into, int offset, int length) throws IOException {
    if (position == limit && leftInBlock > 0) {
      decodeChunk();
    } else if (position == limit) {
      if (packed.peek(1).isEmpty()) {
        return -1;
      }
      leftInBlock = readLength(Integer.MAX_VALUE);
    }
    int count = Math.min(length, limit - position);
    System.arraycopy(text, position, into, offset, count);
    position += count;
    return count;
  }

  private void decodeChunk() throws IOException {
    int length = readLength(LARGEST_CHUNK);
    chunk = withRoom(chunk, length);
    data.readFully(chunk, 0, length);
    int room = (int) Math.min(Math.min(leftInBlock, LARGEST_CHUNK), (long) HIGHEST_RATIO * length);
    text = withRoom(text, room);
    limit = decompressor.decompress(chunk, 0, length, text, 0, room);
    position = 0;
    leftInBlock -= limit;
    if (limit <= 0) {
      throw new IOException("a chunk is empty");
    }
  }

  private int readLength(int largest) throws IOException {
    int length = data.readInt();
    if (length < 0 || length > largest) {
      throw new IOException("a length is out of range");
    }
    return length;
  }

  private static byte[] withRoom(byte[] buffer, int length) {
    if (buffer.length >= length) {
      return buffer;
    }
    MemoryLimit.claim(length);
    return new byte[length];
  }
}
