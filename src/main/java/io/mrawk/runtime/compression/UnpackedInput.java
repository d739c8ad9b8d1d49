package io.mrawk.runtime.compression;

import io.airlift.compress.zstd.ZstdInputStream;
import io.mrawk.runtime.value.HeldBytes;
import io.mrawk.text.BlockInput;
import io.mrawk.text.LimitException;
import io.mrawk.text.MemoryLimit;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorInputStream;
import org.jspecify.annotations.Nullable;
import org.tukaani.xz.ArrayCache;
import org.tukaani.xz.SingleXZInputStream;

/**
 * The text of all the members of a compressed file. A library decodes each member. What lies
 * between them is judged here, since some libraries take garbage for the end and others refuse
 * padding.
 */
final class UnpackedInput extends BlockInput implements HeldBytes.Part {
  private static final int SKIPPABLE_MARK_LENGTH = 4;

  /** The buffers of this class, and those of a decoder that needs no large window. */
  private static final int USUAL_BYTES = 256 << 10;

  /** bzip2's decoder keeps five bytes for each of a block's, and a level is 100,000 of those. */
  private static final int BZIP2_BYTES_PER_LEVEL = 500_000;

  private final Compression format;
  private final InputStream file;
  private final PackedInput packed;

  /** Decoders always read this much, so the text before a fault is the same for every caller. */
  private final byte[] text = new byte[32 << 10];

  private int position;
  private int limit;
  private @Nullable InputStream member;
  private boolean isAtStart = true;

  /** Whether the latest member is a BGZF block other than the empty one that ends such a file. */
  private boolean needsEndBlock;

  /** About how much memory the current member's decoder takes. */
  private long decoderBytes;

  UnpackedInput(Compression format, InputStream file) {
    this.format = format;
    this.file = file;
    this.packed = new PackedInput(file);
    MemoryLimit.claim(USUAL_BYTES);
  }

  @Override
  protected int readSome(byte[] into, int offset, int length) throws IOException {
    try {
      if (position == limit && !decodeMore()) {
        return -1;
      }
    } catch (LimitException e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      throw UnpackException.of(format, e, packed.hasEnded);
    }
    int count = Math.min(length, limit - position);
    System.arraycopy(text, position, into, offset, count);
    position += count;
    return count;
  }

  /** False at the end of the file. */
  private boolean decodeMore() throws IOException {
    InputStream current = member == null ? nextMember() : member;
    if (current == null) {
      return false;
    }
    member = current;
    int count = current.read(text, 0, text.length);
    position = 0;
    limit = Math.max(count, 0);
    if (count < 0) {
      member = null;
      current.close();
    }
    return true;
  }

  private @Nullable InputStream nextMember() throws IOException {
    boolean isFirst = isAtStart;
    isAtStart = false;
    isFirst &= !skipFiller(!isFirst);
    String head = packed.peek(format.mark.length());
    if (head.isEmpty() && needsEndBlock) {
      throw new UnpackException(
          "the BGZF data lacks its end block, so it is probably cut short; to read what there is, pipe it through gzip -dc",
          null);
    }
    if (head.isEmpty() && !isFirst) {
      return null;
    }
    if (format.isMark(head)) {
      return decoder();
    }
    if (isFirst && format == Compression.LZ4) {
      return new HadoopBlocksInput(format, packed);
    }
    if (format.mark.startsWith(head)) {
      throw new EOFException();
    }
    throw UnpackException.ofOtherBytes(format, isFirst);
  }

  /** Passes over zeros, and the frames in which zstd and LZ4 keep notes; true if there were any. */
  private boolean skipFiller(boolean mayBePadded) throws IOException {
    boolean hasNotes = format == Compression.ZSTD || format == Compression.LZ4;
    for (boolean skipped = false; ; skipped = true) {
      String head = packed.peek(SKIPPABLE_MARK_LENGTH);
      if (mayBePadded && head.startsWith("\0")) {
        passOver(1);
      } else if (hasNotes && head.startsWith("*M\30", 1) && head.charAt(0) >> 4 == 5) {
        passOver(SKIPPABLE_MARK_LENGTH);
        int length = Integer.reverseBytes(new DataInputStream(packed).readInt());
        passOver(Integer.toUnsignedLong(length));
      } else {
        return skipped;
      }
    }
  }

  /** A file's own skip would go past its end without a word. */
  private void passOver(long count) throws IOException {
    for (long left = count; left > 0; left--) {
      if (packed.read() < 0) {
        throw new EOFException();
      }
    }
  }

  private InputStream decoder() throws IOException {
    decoderBytes = 0;
    return switch (format) {
      case GZIP -> {
        // BGZF keeps a block's size in the extra field "BC". The end block's is 27.
        String head = packed.peek(18);
        needsEndBlock =
            head.startsWith("BC\2\0", 12) && (head.charAt(3) & 4) != 0 && !head.endsWith("\33\0");
        yield new GzipCompressorInputStream(packed);
      }
      case BZIP2 -> {
        String head = packed.peek(format.mark.length() + 1);
        claim(
            BZIP2_BYTES_PER_LEVEL
                * Math.max(0L, Character.digit(head.charAt(head.length() - 1), 10)));
        yield new BZip2CompressorInputStream(packed);
      }
      case XZ -> ClaimedArrays.decoder(this);
      case ZSTD -> {
        ZstdFrame frame = new ZstdFrame(packed);
        claim(frame.decoderBytes);
        yield new ZstdInputStream(frame);
      }
      case LZ4 -> new FramedLZ4CompressorInputStream(packed);
      case SNAPPY -> new HadoopBlocksInput(format, packed);
      case DEFLATE -> new ZlibMember(packed);
    };
  }

  private void claim(long bytes) {
    MemoryLimit.claim(bytes);
    decoderBytes += bytes;
  }

  @Override
  public void addTo(HeldBytes held) {
    held.add(USUAL_BYTES + decoderBytes);
  }

  @Override
  public void close() throws IOException {
    try (file) {
      if (member != null) {
        member.close();
      }
    }
  }

  /** An xz file names the size of its dictionary, which may be more than a run is allowed. */
  private static final class ClaimedArrays extends ArrayCache {
    private final UnpackedInput owner;

    private ClaimedArrays(UnpackedInput owner) {
      this.owner = owner;
    }

    static InputStream decoder(UnpackedInput owner) throws IOException {
      return new SingleXZInputStream(owner.packed, new ClaimedArrays(owner));
    }

    @Override
    public byte[] getByteArray(int size, boolean fillWithZeros) {
      owner.claim(size);
      return new byte[size];
    }
  }
}
