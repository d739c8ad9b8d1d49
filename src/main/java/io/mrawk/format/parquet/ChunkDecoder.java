package io.mrawk.format.parquet;

import io.mrawk.jvm.Words;
import io.mrawk.runtime.value.HeldBytes;
import io.mrawk.text.MemoryLimit;
import io.mrawk.text.Str;
import java.io.IOException;
import java.util.zip.CRC32;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/**
 * Decodes one column of one row group, a batch of entries at a time. An entry is a value or a null,
 * with its levels. It holds one page and the dictionary.
 *
 * <p>Each value is a long: a number's bits, or the start and end of its bytes, or else an index
 * into the dictionary, whose values are such longs.
 */
final class ChunkDecoder implements HeldBytes.Part {
  /** Entries in a batch: few enough that the batches of several columns stay in the cache. */
  private static final int BATCH = 512;

  /** How many of the optional or repeated fields on the way to each entry are there. */
  final long[] definitions = new long[BATCH];

  /** The depth of the list that each entry continues; 0 for one that starts a row. */
  final long[] repetitions = new long[BATCH];

  final long[] values = new long[BATCH];

  /** The array that values' bytes lie in. Where those are strings, it is never filled again. */
  byte[] bytes = Str.EMPTY.bytes;

  /** Whether the batch's values are indexes. */
  boolean usesDictionary;

  long[] dictionary = {};

  private final Schema.Leaf leaf;
  private final FileWindow window;
  private final PageUnpacker unpacker;
  private CompressionCodec codec = CompressionCodec.UNCOMPRESSED;
  private byte[] page = Str.EMPTY.bytes;
  private byte[] dictionaryBytes = Str.EMPTY.bytes;
  private long leftInChunk;
  private int leftInPage;
  private @Nullable RunDecoder definitionRuns;
  private @Nullable RunDecoder repetitionRuns;

  /** Null while the values are plain. They then lie from {@link #at} up to {@link #end}. */
  private @Nullable RunDecoder valueRuns;

  /** Plain booleans take a bit each, and for them this counts bits. */
  private long at;

  private int end;

  ChunkDecoder(Schema.Leaf leaf, Footer footer, PageUnpacker unpacker) {
    MemoryLimit.claim(3L * Long.BYTES * BATCH);
    this.leaf = leaf;
    this.unpacker = unpacker;
    window = new FileWindow(footer.file, footer.size);
  }

  void start(ColumnChunk chunk) {
    if (chunk.file_path != null && !chunk.file_path.isEmpty()) {
      throw new UnsupportedOperationException(
          "it only sums up other files, such as " + chunk.file_path);
    }
    ColumnMetaData metadata = chunk.meta_data;
    Damage.require(metadata.type == leaf.physical(), "the column has two types");
    codec = metadata.codec;
    window.position = Footer.firstPageOf(metadata);
    leftInChunk = metadata.num_values;
    leftInPage = 0;
    dictionary = new long[0];
  }

  /** Passes over whole pages that hold no more than so many entries, and returns how many. */
  long skip(long most) throws IOException {
    long skipped = 0;
    if (leftInPage <= most) {
      skipped = leftInPage;
      leftInPage = 0;
    }
    while (leftInPage == 0 && leftInChunk > 0) {
      skipped += nextPage(most - skipped);
    }
    return skipped;
  }

  /** Decodes a batch and returns its size, which is 0 at the chunk's end. */
  int nextBatch() throws IOException {
    skip(0);
    int count = Math.min(leftInPage, BATCH);
    leftInPage -= count;
    if (repetitionRuns != null) {
      repetitionRuns.read(repetitions, count);
    }
    int present = count;
    if (definitionRuns != null) {
      definitionRuns.read(definitions, count);
      present = countPresent(count);
    }
    readValues(present);
    // Each value moves to the place of its entry.
    for (int entry = count - 1; present > 0 && present <= entry; entry--) {
      if (definitions[entry] == leaf.definition()) {
        values[entry] = values[--present];
      }
    }
    return count;
  }

  private int countPresent(int count) {
    int wanted = leaf.definition();
    int present = 0;
    long excess = 0;
    for (int i = 0; i < count; i++) {
      present += definitions[i] == wanted ? 1 : 0;
      excess |= wanted - definitions[i];
    }
    Damage.require(excess >= 0, "a level is out of range");
    return present;
  }

  private void readValues(int count) {
    if (valueRuns == null) {
      readPlain(values, count);
      return;
    }
    valueRuns.read(values, count);
    long last = usesDictionary ? dictionary.length - 1L : 1;
    long excess = 0;
    for (int i = 0; i < count; i++) {
      excess |= last - values[i];
    }
    Damage.require(excess >= 0, "a value is not in its dictionary");
  }

  private void readPlain(long[] into, int count) {
    byte[] from = bytes;
    int width = leaf.width();
    int next = (int) at;
    if (leaf.physical() == Type.BOOLEAN) {
      Damage.require(at + count <= (long) end * Byte.SIZE, "a page has too few values");
      for (int i = 0; i < count; i++, at++) {
        into[i] = from[(int) (at >>> 3)] >>> (at & 7) & 1L;
      }
      return;
    }
    Damage.require((long) count * width <= end - at, "a page has too few values");
    if (leaf.hasBytes()) {
      for (int i = 0; i < count; i++) {
        int length = width > 0 ? width : (int) Words.get(from, next);
        next += width > 0 ? 0 : Integer.BYTES;
        Damage.require(length >= 0 && length <= end - next, "a string reaches past its page");
        into[i] = (long) next << Integer.SIZE | (next + length);
        next += length;
      }
    } else {
      int unused = Long.SIZE - Byte.SIZE * width;
      for (int i = 0; i < count; i++, next += width) {
        into[i] = Words.get(from, next) << unused >> unused;
      }
    }
    at = next;
  }

  /**
   * Reads a page, unless it has no more than so many entries. It returns how many it has passed.
   */
  private int nextPage(long mostSkipped) throws IOException {
    PageHeader header = window.read(new PageHeader());
    if (header.type == PageType.DICTIONARY_PAGE) {
      readDictionary(header);
      return 0;
    }
    int count =
        header.type == PageType.DATA_PAGE
            ? header.data_page_header.num_values
            : header.type == PageType.DATA_PAGE_V2 ? header.data_page_header_v2.num_values : 0;
    Damage.require(
        count >= 0 && count <= leftInChunk && header.compressed_page_size >= 0,
        "a size is out of range");
    leftInChunk -= count;
    if (count <= mostSkipped) {
      window.position += header.compressed_page_size;
      return count;
    }
    if (leaf.hasBytes() || page.length - Long.BYTES < header.uncompressed_page_size) {
      page = FileWindow.allocate(header.uncompressed_page_size);
    }
    unpack(header, page);
    leftInPage = count;
    startValues(
        header.type == PageType.DATA_PAGE
            ? startLevels(header.data_page_header)
            : startLevels(header.data_page_header_v2));
    return 0;
  }

  private void unpack(PageHeader header, byte[] into) throws IOException {
    int size = header.compressed_page_size;
    int from = window.take(size);
    if (header.isSetCrc()) {
      CRC32 checksum = new CRC32();
      checksum.update(window.bytes, from, size);
      Damage.require((int) checksum.getValue() == header.crc, "a page does not match its checksum");
    }
    // The second version of a page leaves its levels unpacked, and may leave its values so too.
    DataPageHeaderV2 second = header.data_page_header_v2;
    int levels =
        second == null
            ? 0
            : second.repetition_levels_byte_length + second.definition_levels_byte_length;
    boolean isPacked = levels < size && (second == null || second.is_compressed);
    bytes = into;
    at = 0;
    end = header.uncompressed_page_size;
    Damage.require(levels <= size && levels <= end, "a size is out of range");
    System.arraycopy(window.bytes, from, into, 0, levels);
    unpacker.unpack(
        isPacked ? codec : CompressionCodec.UNCOMPRESSED,
        new Str(window.bytes, from + levels, from + size),
        into,
        levels,
        end);
  }

  private void readDictionary(PageHeader header) throws IOException {
    int count = header.dictionary_page_header.num_values;
    dictionaryBytes = FileWindow.allocate(header.uncompressed_page_size);
    unpack(header, dictionaryBytes);
    Damage.require(count >= 0 && count <= (long) end * Byte.SIZE, "a size is out of range");
    MemoryLimit.claim((long) Long.BYTES * count);
    dictionary = new long[count];
    readPlain(dictionary, count);
  }

  private Encoding startLevels(DataPageHeader header) throws IOException {
    repetitionRuns = levels(leaf.repetition(), header.repetition_level_encoding);
    definitionRuns = levels(leaf.definition(), header.definition_level_encoding);
    return header.encoding;
  }

  private Encoding startLevels(DataPageHeaderV2 header) {
    repetitionRuns = runs(leaf.repetition(), header.repetition_levels_byte_length);
    definitionRuns = runs(leaf.definition(), header.definition_levels_byte_length);
    return header.encoding;
  }

  private @Nullable RunDecoder levels(int highest, Encoding encoding) throws IOException {
    if (highest > 0 && encoding == Encoding.BIT_PACKED) {
      return RareEncodings.oldLevels(
          take(((long) leftInPage * widthOf(highest) + 7) / Byte.SIZE), highest, leftInPage);
    }
    return highest == 0 ? null : runs(highest, (int) Words.get(bytes, take(Integer.BYTES).start));
  }

  private @Nullable RunDecoder runs(int highest, int length) {
    Str runs = take(length);
    return highest == 0 ? null : new RunDecoder(bytes, runs.start, runs.end, widthOf(highest));
  }

  private static int widthOf(int highest) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(highest);
  }

  private Str take(long length) {
    Damage.require(length >= 0 && length <= end - at, "a page has too few values");
    at += length;
    return new Str(bytes, (int) (at - length), (int) at);
  }

  private void startValues(Encoding encoding) throws IOException {
    usesDictionary = encoding == Encoding.PLAIN_DICTIONARY || encoding == Encoding.RLE_DICTIONARY;
    valueRuns = null;
    // A page of nulls may have no bytes for its values, whatever their encoding.
    if (encoding == Encoding.PLAIN || at == end) {
      at *= leaf.physical() == Type.BOOLEAN ? Byte.SIZE : 1;
    } else if (usesDictionary) {
      valueRuns = new RunDecoder(bytes, (int) at + 1, end, bytes[(int) at]);
      bytes = dictionaryBytes;
    } else if (encoding == Encoding.RLE && leaf.physical() == Type.BOOLEAN) {
      valueRuns = levels(1, encoding);
    } else {
      Str plain = RareEncodings.asPlain(encoding, take(end - at), leaf.width(), leftInPage);
      bytes = plain.bytes;
      at = plain.start;
      end = plain.end;
    }
  }

  @Override
  public void addTo(HeldBytes held) {
    held.add((long) Long.BYTES * (3 * BATCH + dictionary.length));
    held.addValues(new Object[] {window.bytes, page, dictionaryBytes, bytes});
  }
}
