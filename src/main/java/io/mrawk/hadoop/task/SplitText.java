package io.mrawk.hadoop.task;

import io.mrawk.text.ByteBuilder;
import io.mrawk.text.Utf8;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FutureDataInputStreamBuilder;
import org.apache.hadoop.io.compress.BZip2Codec;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.io.compress.SplittableCompressionCodec;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormatCounter;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.input.LineRecordReader;
import org.apache.hadoop.util.functional.FutureIO;
import org.jspecify.annotations.Nullable;

/**
 * The records of a text file that belong to one split, as a range of bytes. As in Hadoop, a record
 * belongs to the split in which it starts, and one that starts on the edge to the earlier split.
 */
final class SplitText {
  /** How far before an edge the search for CSV's quoting state starts. */
  private static final int LOOK_BACK = 4 << 20;

  private static final int BYTE_ORDER_MARK_LENGTH = 3;

  private static final byte[] BZIP2_MARK = {'B', 'Z', 'h'};

  private final Configuration conf;
  private final FileSplit split;
  private final boolean isCsv;
  private final @Nullable CompressionCodec codec;

  SplitText(Configuration conf, FileSplit split, boolean isCsv) {
    this.conf = conf;
    this.split = split;
    this.isCsv = isCsv;
    this.codec = new CompressionCodecFactory(conf).getCodec(split.getPath());
  }

  /** Whether Hadoop's reader would give the script the same lines. */
  static boolean canRead(TaskHost host) {
    Configuration conf = host.conf();
    return host.isWholeTask(Phase.MAP)
        && InputForms.isPlainLines(host)
        && conf.get("textinputformat.record.delimiter") == null
        && conf.getInt(LineRecordReader.MAX_LINE_LENGTH, Integer.MAX_VALUE) == Integer.MAX_VALUE;
  }

  /** True for bzip2, which this class reads whole in the file's first split. */
  boolean isSplitWhileCompressed() {
    return codec instanceof SplittableCompressionCodec;
  }

  /** Hadoop's reader takes whatever is not bzip2 for a bzip2 file with no records. */
  void checkPacking() throws IOException {
    if (codec instanceof BZip2Codec && startsFile()) {
      try (InputStream file = openAt(0)) {
        byte[] first = file.readNBytes(BZIP2_MARK.length);
        if (first.length > 0 && !Arrays.equals(first, BZIP2_MARK)) {
          throw new TaskFailure("cannot read " + split.getPath() + ": not a bzip2 file");
        }
      }
    }
  }

  boolean startsFile() {
    return split.getStart() == 0;
  }

  /** The split's lines, counted in the task's counters and progress as they are read. */
  SplitLines open(TaskHost host) throws IOException {
    long start = startsFile() || codec != null ? 0 : recordAfter(split.getStart());
    long end = end();
    if (end < start) {
      throw lostEdge();
    }
    Counter records = host.reporter().getCounter(TaskCounter.MAP_INPUT_RECORDS);
    Counter bytesRead = host.reporter().getCounter(FileInputFormatCounter.BYTES_READ);
    FSDataInputStream file = openAt(start);
    Text text = text(file, start);
    return new SplitLines(text.bytes, text.position, end, isCsv) {
      @Override
      void count(long lines) throws IOException {
        long read = file.getPos() - start;
        records.increment(lines);
        bytesRead.setValue(read);
        host.fractionDone().accept(Math.min(1, read / (split.getLength() + 1.0)));
      }

      @Override
      void cutWithinQuotes() throws TaskFailure {
        throw lostEdge();
      }
    };
  }

  /** The header, without its line end. */
  byte[] firstRecordOfFile() throws IOException {
    try (InputStream in = text(openAt(0), 0).bytes) {
      ByteBuilder record = new ByteBuilder();
      readRecord(new BufferedInputStream(in), new CsvQuotes(), record);
      return Arrays.copyOf(record.array(), record.length());
    }
  }

  /** Names the file and the byte at which the record at {@code offset} in the stream starts. */
  String describe(long offset) {
    if (offset < 0) {
      return split.getPath().toString();
    }
    // Carriage returns were dropped on the way, so only reading again tells.
    try (SplitLines again = open(TaskHost.discarding(conf))) {
      again.skipNBytes(offset + 1);
      return "%s, byte %d%s"
          .formatted(split.getPath(), again.position() - 1, codec == null ? "" : " when unpacked");
    } catch (IOException unreadable) {
      return split.getPath().toString();
    }
  }

  private long end() throws IOException {
    if (codec != null) {
      return startsFile() ? Long.MAX_VALUE : 0;
    }
    long edge = split.getStart() + split.getLength();
    long length = split.getPath().getFileSystem(conf).getFileStatus(split.getPath()).getLen();
    long end = edge < length ? recordAfter(edge) : length;
    return end < length ? end : Long.MAX_VALUE;
  }

  /** Where the first record that starts after {@code edge} starts. */
  private long recordAfter(long edge) throws IOException {
    long from = isCsv ? Math.max(0, edge - LOOK_BACK) : edge;
    Text text = text(openAt(from), from);
    try (InputStream in = new BufferedInputStream(text.bytes)) {
      CsvQuotes quotes = new CsvQuotes();
      byte[] before = in.readNBytes((int) Math.max(0, edge - text.position));
      quotes.pass(before, 0, before.length);
      return text.position + before.length + readRecord(in, quotes, null);
    }
  }

  /** Reads through the next LF, CR or CRLF outside quotes, and returns how many bytes that took. */
  private long readRecord(InputStream in, CsvQuotes quotes, @Nullable ByteBuilder record)
      throws IOException {
    byte[] one = new byte[1];
    long count = 0;
    while (in.read(one) > 0) {
      count++;
      if (!quotes.isInside() && (one[0] == '\n' || one[0] == '\r')) {
        return one[0] == '\r' && in.read() == '\n' ? count + 1 : count;
      }
      if (isCsv) {
        quotes.pass(one, 0, 1);
      }
      if (record != null) {
        record.append(one[0]);
      }
    }
    return count;
  }

  private record Text(InputStream bytes, long position) {}

  /** The file's text from {@code position}: unpacked, and past a byte order mark. */
  private Text text(FSDataInputStream file, long position) throws IOException {
    if (position > 0) {
      return new Text(file, position);
    }
    try {
      return pastByteOrderMark(codec == null ? file : codec.createInputStream(file));
    } catch (IOException e) {
      file.close();
      throw new TaskFailure("cannot read " + split.getPath() + ": " + e.getMessage(), e);
    }
  }

  private static Text pastByteOrderMark(InputStream text) throws IOException {
    PushbackInputStream in = new PushbackInputStream(text, BYTE_ORDER_MARK_LENGTH);
    byte[] first = in.readNBytes(BYTE_ORDER_MARK_LENGTH);
    if (Utf8.byteOrderMark(first, 0, first.length) > 0) {
      return new Text(in, first.length);
    }
    in.unread(first);
    return new Text(in, 0);
  }

  private FSDataInputStream openAt(long position) throws IOException {
    FutureDataInputStreamBuilder builder =
        split.getPath().getFileSystem(conf).openFile(split.getPath());
    FutureIO.propagateOptions(
        builder,
        conf,
        MRJobConfig.INPUT_FILE_OPTION_PREFIX,
        MRJobConfig.INPUT_FILE_MANDATORY_PREFIX);
    FSDataInputStream in = FutureIO.awaitFuture(builder.build());
    in.seek(position);
    return in;
  }

  private TaskFailure lostEdge() {
    return new TaskFailure(
        split.getPath()
            + ": cannot tell where the CSV row at byte "
            + (split.getStart() + split.getLength())
            + " ends: a quote is not closed, or a field is longer than 4 MB. To read each file"
            + " whole, set mapreduce.input.fileinputformat.split.minsize above its size");
  }
}
