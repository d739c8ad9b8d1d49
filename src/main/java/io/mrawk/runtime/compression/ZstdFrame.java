package io.mrawk.runtime.compression;

import io.mrawk.text.BlockInput;
import java.io.EOFException;
import java.io.IOException;

/**
 * The bytes of one zstd frame, found by the lengths in its headers (RFC 8878, section 3.1.1). The
 * decoder reads ahead, so it must not see what follows.
 */
final class ZstdFrame extends BlockInput {
  private static final int MARK_LENGTH = 4;
  private static final int BLOCK_HEADER_LENGTH = 3;
  private static final int CHECKSUM_LENGTH = 4;
  private static final int REPEATED_BYTE_BLOCK = 1;

  /** The decoder's limit of 8 MB, as a frame's header writes it. */
  private static final int LARGEST_WINDOW = (23 - 10) << 3;

  /**
   * The most text in a frame that names no window. Past 8 MB the decoder copies all of that text
   * for each block, so its time grows with the square of the size.
   */
  private static final long LARGEST_SEGMENT = 64 << 20;

  /** The decoder keeps up to four windows of text, to move it less often, but no more than 8 MB. */
  private static final long WINDOWS_KEPT = 4;

  private static final long MOST_KEPT = 8 << 20;

  /** The most that the decoder holds: the text that it keeps, twice over while its buffer grows. */
  final long decoderBytes;

  private final PackedInput packed;
  private final boolean hasChecksum;

  private boolean isInLastBlock;

  /** How many bytes there are before the next block's header. */
  private int left;

  ZstdFrame(PackedInput packed) throws IOException {
    this.packed = packed;
    String head = peek(MARK_LENGTH + 2);
    int descriptor = head.charAt(MARK_LENGTH);
    boolean hasWindow = (descriptor & 0x20) == 0;
    if ((descriptor & 3) != 0) {
      throw new UnpackException("the zstd data needs a dictionary: unpack it with zstd -D", null);
    }
    hasChecksum = (descriptor & 4) != 0;
    int sizeCode = descriptor >> 6;
    int sizeLength = sizeCode == 0 && hasWindow ? 0 : 1 << sizeCode;
    left = MARK_LENGTH + 1 + (hasWindow ? 1 : 0) + sizeLength;
    String header = peek(left);
    long contentSize = 0;
    for (int i = 1; i <= sizeLength; i++) {
      contentSize = contentSize << Byte.SIZE | header.charAt(left - i);
    }
    long text =
        sizeLength == 0 || contentSize < 0
            ? Integer.MAX_VALUE
            : Math.min(contentSize, Integer.MAX_VALUE);
    if (hasWindow ? head.charAt(MARK_LENGTH + 1) > LARGEST_WINDOW : text > LARGEST_SEGMENT) {
      throw new UnpackException(
          "the zstd data needs a window of more than 8 MB, as --long and --ultra make it:"
              + " pipe it through zstd -dc --long=31",
          null);
    }
    // A frame that names no window may refer back to any of its text.
    long kept =
        hasWindow
            ? Math.min(WINDOWS_KEPT << (10 + (header.charAt(MARK_LENGTH + 1) >> 3)), MOST_KEPT)
            : text;
    decoderBytes = 2 * Math.min(kept, text);
  }

  @Override
  protected int readSome(byte[] into, int offset, int length) throws IOException {
    if (left == 0 && isInLastBlock) {
      return -1;
    }
    if (left == 0) {
      beginBlock();
    }
    int count = packed.read(into, offset, Math.min(length, left));
    if (count < 0) {
      throw new EOFException();
    }
    left -= count;
    return count;
  }

  private void beginBlock() throws IOException {
    String bytes = peek(BLOCK_HEADER_LENGTH);
    int header = bytes.charAt(0) | (bytes.charAt(1) << 8) | (bytes.charAt(2) << 16);
    isInLastBlock = (header & 1) != 0;
    int content = ((header >> 1) & 3) == REPEATED_BYTE_BLOCK ? 1 : header >> 3;
    left = BLOCK_HEADER_LENGTH + content + (isInLastBlock && hasChecksum ? CHECKSUM_LENGTH : 0);
  }

  private String peek(int length) throws IOException {
    String bytes = packed.peek(length);
    if (bytes.length() < length) {
      throw new EOFException();
    }
    return bytes;
  }
}
