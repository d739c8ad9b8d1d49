package io.mrawk.format.parquet;

import io.mrawk.text.ByteBuilder;
import io.mrawk.text.MemoryLimit;
import io.mrawk.text.Str;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.column.values.bitpacking.ByteBitPackingValuesReader;
import org.apache.parquet.column.values.bitpacking.Packer;
import org.apache.parquet.column.values.delta.DeltaBinaryPackingValuesReader;
import org.apache.parquet.format.Encoding;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites a page in one of the less usual encodings as PLAIN, with parquet-column's decoders.
 * Those take long to load, so other pages never come here.
 */
final class RareEncodings {
  private RareEncodings() {}

  /**
   * @param width the bytes of one value, or 0 if each has its length before it
   * @param most how many values the page may have
   */
  static Str asPlain(Encoding encoding, Str page, int width, int most) throws IOException {
    ByteBufferInputStream in = streamOf(page);
    ByteBuilder plain = new ByteBuilder(page.length());
    switch (encoding) {
      case DELTA_BINARY_PACKED -> {
        Damage.require(
            width == Integer.BYTES || width == Long.BYTES, "its encoding is not for its type");
        for (long value : readDeltas(in, most)) {
          plain.appendWord(value, width);
        }
      }
      case DELTA_LENGTH_BYTE_ARRAY -> appendStrings(null, in, page, width, most, plain);
      case DELTA_BYTE_ARRAY -> appendStrings(readDeltas(in, most), in, page, width, most, plain);
      case BYTE_STREAM_SPLIT -> {
        int count = page.length() / width;
        for (int i = 0; i < count * width; i++) {
          plain.append(page.at(i % width * count + i / width));
        }
      }
      default ->
          throw new UnsupportedOperationException(
              "it has the encoding " + encoding + ", which mrawk does not read");
    }
    return new Str(plain.array(), 0, plain.length());
  }

  /** Each string may start with so many bytes of the one before it as {@code shared} says. */
  private static void appendStrings(
      long @Nullable [] shared,
      ByteBufferInputStream in,
      Str page,
      int width,
      int most,
      ByteBuilder plain)
      throws IOException {
    long[] lengths = readDeltas(in, most);
    int from = page.end - in.available();
    int previous = 0;
    for (int i = 0; i < lengths.length; i++) {
      int prefix = shared == null ? 0 : (int) shared[i];
      int suffix = (int) lengths[i];
      Damage.require(
          prefix >= 0
              && prefix <= plain.length() - previous
              && suffix >= 0
              && suffix <= page.end - from,
          "a string reaches past its page");
      plain.appendWord(prefix + (long) suffix, width == 0 ? Integer.BYTES : 0);
      int start = plain.length();
      System.arraycopy(plain.array(), previous, plain.reserve(prefix), start, prefix);
      plain.setLength(start + prefix);
      plain.append(page.bytes, from, from + suffix);
      from += suffix;
      previous = start;
    }
  }

  private static long[] readDeltas(ByteBufferInputStream in, int most) throws IOException {
    // The decoder allocates by the sizes in this header.
    in.mark(in.available());
    int blockSize = BytesUtils.readUnsignedVarInt(in);
    int miniBlocks = BytesUtils.readUnsignedVarInt(in);
    int count = BytesUtils.readUnsignedVarInt(in);
    in.reset();
    Damage.require(
        miniBlocks > 0 && miniBlocks <= blockSize && count >= 0 && count <= most,
        "a size is out of range");
    MemoryLimit.claim(2L * Long.BYTES * ((long) count + blockSize));
    ValuesReader deltas = new DeltaBinaryPackingValuesReader();
    deltas.initFromPage(count, in);
    long[] values = new long[count];
    for (int i = 0; i < count; i++) {
      values[i] = deltas.readLong();
    }
    return values;
  }

  /** Rewrites levels in the BIT_PACKED encoding of early writers as runs of one. */
  static RunDecoder oldLevels(Str levels, int highest, int count) throws IOException {
    ValuesReader packed = new ByteBitPackingValuesReader(highest, Packer.BIG_ENDIAN);
    packed.initFromPage(count, streamOf(levels));
    ByteBuilder runs = new ByteBuilder();
    for (int i = 0; i < count; i++) {
      runs.append(2);
      runs.append(packed.readInteger());
    }
    return new RunDecoder(runs.array(), 0, runs.length(), Byte.SIZE);
  }

  private static ByteBufferInputStream streamOf(Str bytes) {
    return ByteBufferInputStream.wrap(ByteBuffer.wrap(bytes.bytes, bytes.start, bytes.length()));
  }
}
