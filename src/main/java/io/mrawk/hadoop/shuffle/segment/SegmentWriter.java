package io.mrawk.hadoop.shuffle.segment;

import io.mrawk.text.ByteBuilder;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.io.compress.CodecPool;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionOutputStream;
import org.apache.hadoop.io.compress.Compressor;
import org.apache.hadoop.mapred.IFile;
import org.apache.hadoop.mapred.IFileOutputStream;
import org.apache.hadoop.mapred.IndexRecord;
import org.apache.hadoop.util.Progressable;
import org.jspecify.annotations.Nullable;

/**
 * Writes one partition in Hadoop's map output format: for each record two lengths, the key and the
 * value; then an end mark and a checksum. Whole blocks go to the codec and the checksum.
 */
public final class SegmentWriter implements Closeable {
  public static final int BLOCK_SIZE = 1 << 16;

  private final FSDataOutputStream file;
  private final long start;
  private final IFileOutputStream checked;
  private final @Nullable Compressor compressor;
  private final OutputStream out;
  private final ByteBuilder block;
  private final Progressable progress;
  private long rawLength;
  private long records;

  public SegmentWriter(
      FSDataOutputStream file,
      @Nullable CompressionCodec codec,
      ByteBuilder block,
      Progressable progress)
      throws IOException {
    this.file = file;
    this.start = file.getPos();
    this.block = block;
    this.progress = progress;
    checked = new IFileOutputStream(file);
    compressor = codec == null ? null : CodecPool.getCompressor(codec);
    if (codec == null || compressor == null) {
      out = checked;
    } else {
      compressor.reset();
      out = codec.createOutputStream(checked, compressor);
    }
  }

  public long records() {
    return records;
  }

  public void writeAll(RecordCursor cursor) throws IOException {
    while (cursor.next()) {
      startRecord(cursor.keyEnd - cursor.keyAt, cursor.valueEnd - cursor.valueAt);
      put(cursor.key, cursor.keyAt, cursor.keyEnd);
      put(cursor.value, cursor.valueAt, cursor.valueEnd);
    }
  }

  /** Writes a key and a value that are not yet serialised. */
  public void write(byte[] key, int keyFrom, int keyTo, byte[] value, int valueFrom, int valueTo)
      throws IOException {
    startRecord(VarInt.textSize(keyTo - keyFrom), VarInt.textSize(valueTo - valueFrom));
    putLength(keyTo - keyFrom);
    put(key, keyFrom, keyTo);
    putLength(valueTo - valueFrom);
    put(value, valueFrom, valueTo);
  }

  private void startRecord(int keySize, int valueSize) {
    records++;
    putLength(keySize);
    putLength(valueSize);
  }

  private void putLength(int length) {
    block.setLength(VarInt.write(block.reserve(VarInt.MAX_SIZE), block.length(), length));
  }

  private void put(byte[] bytes, int from, int to) throws IOException {
    if (to - from <= BLOCK_SIZE - block.length()) {
      block.append(bytes, from, to);
    } else {
      putAcrossBlocks(bytes, from, to);
    }
  }

  private void putAcrossBlocks(byte[] bytes, int from, int to) throws IOException {
    int at = from;
    do {
      flush();
      int count = Math.min(to - at, BLOCK_SIZE);
      block.append(bytes, at, at + count);
      at += count;
    } while (at < to);
  }

  private void flush() throws IOException {
    out.write(block.array(), 0, block.length());
    rawLength += block.length();
    block.setLength(0);
    progress.progress();
  }

  /** Ends the segment and says where it lies. The file stays open. */
  public IndexRecord finish() throws IOException {
    block.repeat(IFile.EOF_MARKER, 2);
    flush();
    if (out instanceof CompressionOutputStream compressed) {
      compressed.finish();
      compressed.resetState();
    }
    checked.finish();
    return new IndexRecord(start, rawLength, file.getPos() - start);
  }

  @Override
  public void close() {
    CodecPool.returnCompressor(compressor);
  }
}
