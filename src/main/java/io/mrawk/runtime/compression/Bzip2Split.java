package io.mrawk.runtime.compression;

import io.mrawk.text.BlockInput;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/**
 * The text of a bzip2 file from the first block that starts in a range of its bytes. The text goes
 * on past the range, so that the caller can finish its last line.
 *
 * <p>Only that first block is searched for. Each later one must start where the one before it ends,
 * so the splits of a file together check all of it. Reads throw {@link UnpackException}.
 */
public final class Bzip2Split extends BlockInput {
  /** Reads the compressed file from any place. */
  public interface Opener {
    InputStream at(long offset) throws IOException;
  }

  /** How many bytes the search for a stream's start goes back in one step, at first and at most. */
  private static final long FIRST_STEP = 1 << 20;

  private static final long LONGEST_STEP = 64 << 20;

  private final Opener file;
  private final long start;
  private final long end;
  private Bzip2Bits bits;
  private @Nullable InputStream block;
  private boolean hasEnded;
  private long blockStart;
  private long textLength;
  private long ownLength = Long.MAX_VALUE;

  /** The bit at which this split joined the current stream, or 0 if it has read its header. */
  private long joinedAt;

  /** The number of blocks that this split has read of the current stream, and their checksum. */
  private int blocks;

  private int checksum;

  /** Only the latest stream from {@code file} is read, and none is closed. */
  public Bzip2Split(Opener file, long start, long end) throws IOException {
    this.file = file;
    this.start = start;
    this.end = end;
    bits = new Bzip2Bits(file.at(start), start);
  }

  /** The byte of the file at which the block of the latest text starts. */
  public long blockStart() {
    return blockStart;
  }

  /** How much text the range's own blocks hold; the largest long until a later block is reached. */
  public long ownLength() {
    return ownLength;
  }

  @Override
  protected int readSome(byte[] into, int offset, int length) throws IOException {
    try {
      int count = block == null ? -1 : block.read(into, offset, length);
      if (count >= 0) {
        textLength += count;
        return count;
      }
      hasEnded = hasEnded || !(block == null ? findFirstBlock() : findNextBlock());
      if (hasEnded) {
        return -1;
      }
      beginBlock();
      return 0;
    } catch (IOException | RuntimeException e) {
      throw UnpackException.of(Compression.BZIP2, e, bits.packed.hasEnded);
    }
  }

  private boolean findFirstBlock() throws IOException {
    if (start == 0) {
      return beginStream(true) && findNextBlock();
    }
    while (bits.findMark(Math.min(end, Long.MAX_VALUE / Byte.SIZE) * Byte.SIZE)) {
      if (bits.mark() == Bzip2Bits.BLOCK_MARK) {
        joinedAt = bits.position() - Bzip2Bits.MARK_BITS;
        return true;
      }
    }
    return false;
  }

  /** Reads through the mark of the next block; false at the end of the file. */
  private boolean findNextBlock() throws IOException {
    do {
      // The decoder may have taken the mark's first bits with the block before.
      if (!bits.findMark(bits.position() + 1)) {
        throw new IOException("bad block header");
      }
      if (bits.mark() == Bzip2Bits.BLOCK_MARK) {
        return true;
      }
      checkStream(bits.read(Integer.SIZE));
    } while (beginStream(false));
    return false;
  }

  private void beginBlock() throws IOException {
    blockStart = (bits.position() - Bzip2Bits.MARK_BITS) / Byte.SIZE;
    if (blockStart >= end) {
      ownLength = Math.min(ownLength, textLength);
    }
    int ofBlock = bits.read(Integer.SIZE);
    checksum = Integer.rotateLeft(checksum, 1) ^ ofBlock;
    blocks++;
    block = new Bzip2Block(bits, ofBlock);
  }

  /** Reads a stream's header, which zeros may precede unless it is the first; false if none. */
  private boolean beginStream(boolean isFirst) throws IOException {
    int next = bits.readAligned();
    while (next == 0 && !isFirst) {
      next = bits.readAligned();
    }
    if (next < 0) {
      return false;
    }
    for (char wanted : Compression.BZIP2.mark.toCharArray()) {
      if (next != wanted) {
        throw UnpackException.ofOtherBytes(Compression.BZIP2, isFirst);
      }
      next = bits.read(Byte.SIZE);
    }
    if (next < '1' || next > '9') {
      throw new IOException("the size of a block is out of range");
    }
    joinedAt = 0;
    blocks = 0;
    checksum = 0;
    return true;
  }

  /**
   * Only the checksum at a stream's end shows that a whole block is missing. The split that has the
   * stream's last block compares it.
   */
  private void checkStream(int stored) throws IOException {
    if (joinedAt == 0 && stored != checksum) {
      throw new IOException("a block is missing or out of place");
    }
    if (joinedAt > 0 && blockStart < end) {
      long lastByte = (bits.position() - 1) / Byte.SIZE;
      if (stored != checksumWithEarlierBlocks()) {
        // A block's data may hold the bits of a mark by chance, so only unpacking can tell.
        Compression.BZIP2.unpack(file.at(0)).transferTo(OutputStream.nullOutputStream());
      }
      // Some file systems refuse a seek to a file's end, so the stream's last byte is read again.
      bits = new Bzip2Bits(file.at(lastByte), lastByte);
      bits.read(Byte.SIZE);
    }
  }

  /** Searches back to the stream's start for the checksums of blocks, without unpacking them. */
  private int checksumWithEarlierBlocks() throws IOException {
    int whole = checksum;
    int laterBlocks = blocks;
    long limit = joinedAt;
    for (long step = FIRST_STEP; limit > 0; step = Math.min(2 * step, LONGEST_STEP)) {
      long from = Math.max(0, limit / Byte.SIZE - step);
      Bzip2Bits earlier = new Bzip2Bits(file.at(from), from);
      boolean hasStart = false;
      int part = 0;
      int count = 0;
      while (earlier.findMark(limit)) {
        boolean isBlock = earlier.mark() == Bzip2Bits.BLOCK_MARK;
        hasStart |= !isBlock;
        part = isBlock ? Integer.rotateLeft(part, 1) ^ earlier.read(Integer.SIZE) : 0;
        count = isBlock ? count + 1 : 0;
      }
      whole ^= Integer.rotateLeft(part, laterBlocks);
      laterBlocks += count;
      limit = hasStart ? 0 : from * Byte.SIZE;
    }
    return whole;
  }
}
