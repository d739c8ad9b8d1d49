package io.mrawk.hadoop.task;

import io.mrawk.AwkArguments;
import io.mrawk.hadoop.compat.InputFiles;
import io.mrawk.job.Phase;
import io.mrawk.runtime.record.Csv;
import io.mrawk.runtime.record.CsvQuotes;
import io.mrawk.runtime.record.Format;
import io.mrawk.runtime.record.Lines;
import io.mrawk.runtime.value.ExactText;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.FileKind;
import io.mrawk.text.Utf8;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.io.compress.BZip2Codec;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.io.compress.SplittableCompressionCodec;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormatCounter;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.input.LineRecordReader;
import org.jspecify.annotations.Nullable;

/**
 * The records of a text file that belong to one split, as a range of bytes. As in Hadoop, a record
 * belongs to the split in which it starts, and one that starts on the edge to the earlier split.
 */
public final class SplitText implements Closeable {
  /** How far before an edge the search for CSV's quoting state starts. */
  private static final int LOOK_BACK = 4 << 20;

  private static final String RECORD_DELIMITER = "textinputformat.record.delimiter";
  private static final byte[] BZIP2_MARK = {'B', 'Z', 'h'};

  private final Configuration conf;
  private final FileSplit split;
  private final boolean isTable;
  private final boolean hasHeader;
  private final int skippedLines;

  /** Where the skipped lines end; 0 if there are none, or until they have been read. */
  private long titleEnd;

  private final Format format;

  private final @Nullable CompressionCodec codec;

  /** A second reader, which goes on from one record that is described to the next. */
  private @Nullable SplitLines again;

  private long readAgain;

  SplitText(Configuration conf, FileSplit split, AwkArguments arguments) {
    this.conf = conf;
    this.split = split;
    this.isTable = arguments.isCsv() || arguments.hasHeader() || arguments.isJsonLines();
    this.hasHeader = arguments.hasHeader();
    this.skippedLines = arguments.skippedLines();
    this.format =
        arguments.isCsv() ? new Csv(ExactText.encode(arguments.csvDelimiter())) : Lines.PLAIN;
    this.codec = new CompressionCodecFactory(conf).getCodec(split.getPath());
  }

  /** Whether Hadoop's reader would give the script the same lines. */
  static boolean canRead(TaskHost host) {
    return obstacle(host) == null;
  }

  /** Why it would not, or null. */
  static @Nullable String obstacle(TaskHost host) {
    Configuration conf = host.conf();
    if (!host.isWholeTask(Phase.MAP) || !InputForms.isPlainLines(host)) {
      return "the records are not the plain lines of TextInputFormat";
    }
    if (conf.get(RECORD_DELIMITER) != null) {
      return RECORD_DELIMITER + " is set";
    }
    return conf.getInt(LineRecordReader.MAX_LINE_LENGTH, Integer.MAX_VALUE) == Integer.MAX_VALUE
        ? null
        : LineRecordReader.MAX_LINE_LENGTH + " is set";
  }

  /** True for bzip2, which this class reads whole in the file's first split. */
  boolean isSplitWhileCompressed() {
    return codec instanceof SplittableCompressionCodec;
  }

  /**
   * Refuses a file that is not text. Each of its splits must, or the others would commit garbage.
   */
  void checkStart() throws IOException {
    text(0).close();
  }

  boolean startsFile() {
    return split.getStart() == 0;
  }

  /** The split's lines, counted in the task's counters and progress as they are read. */
  SplitLines open(TaskHost host) throws IOException {
    long edge = codec == null ? split.getStart() + split.getLength() : Long.MAX_VALUE;
    boolean seeks = codec == null && !startsFile();
    Text text = seeks ? textAfter(split.getStart()) : afterTitle(null);
    long start = text.position;
    boolean isEmpty = seeks ? start > edge : !startsFile();
    Counter records = host.reporter().getCounter(TaskCounter.MAP_INPUT_RECORDS);
    Counter bytesRead = host.reporter().getCounter(FileInputFormatCounter.BYTES_READ);
    if (isEmpty) {
      text.close();
    }
    if (isEmpty && seeks && newQuotes() != null && recordAfter(edge) != start) {
      throw lostEdge();
    }
    return new SplitLines(
        isEmpty ? InputStream.nullInputStream() : text.bytes, start, edge, newQuotes()) {
      private long counted;

      @Override
      void count(long lines) throws IOException {
        long read = codec != null ? text.file.getPos() : position() - (seeks ? start : 0);
        records.increment(lines);
        bytesRead.increment(read - counted);
        counted = read;
        host.fractionDone().accept(Math.min(1, read / (split.getLength() + 1.0)));
      }

      @Override
      long lastByteOfRows() throws IOException {
        return recordAfter(edge) - 1;
      }

      @Override
      void cutWithinQuotes() throws TaskFailure {
        throw lostEdge();
      }
    };
  }

  /**
   * What the script must read before the split's lines, to find them as it would in the whole file:
   * an empty line for each skipped one, and the header unless the split has it. Call this first.
   */
  byte[] head() throws IOException {
    ByteBuilder head = new ByteBuilder();
    boolean lacksHeader = hasHeader && !startsFile();
    if (lacksHeader || skippedLines > 0) {
      try (Text text = afterTitle(head)) {
        titleEnd = skippedLines > 0 ? text.position : 0;
        if (lacksHeader && readRecord(text.bytes, newQuotes(), head) > 0) {
          head.append('\n');
        }
      }
    }
    return Arrays.copyOf(head.array(), head.length());
  }

  /** The text after the skipped lines, for each of which {@code newlines} gets one. */
  private Text afterTitle(@Nullable ByteBuilder newlines) throws IOException {
    Text text = text(0);
    long position = text.position;
    try {
      long length = 1;
      for (int line = 0; line < skippedLines && length > 0; line++) {
        length = readRecord(text.bytes, null, null);
        position += length;
        if (newlines != null) {
          newlines.append('\n');
        }
      }
    } catch (IOException e) {
      IOUtils.closeStream(text);
      throw unreadable(e);
    }
    return new Text(text.file, text.bytes, position);
  }

  /** Names the file and the byte at which the record at {@code offset} in the stream starts. */
  String describe(long offset) {
    if (offset < 0) {
      return split.getPath().toString();
    }
    // Carriage returns were dropped on the way, so only reading again tells.
    try {
      if (again == null || offset < readAgain) {
        close();
        again = open(TaskHost.discarding(conf));
        readAgain = 0;
      }
      again.skipNBytes(offset + 1 - readAgain);
      readAgain = offset + 1;
      return "%s, byte %d%s"
          .formatted(split.getPath(), again.position() - 1, codec == null ? "" : " when unpacked");
    } catch (IOException unreadable) {
      return split.getPath().toString();
    }
  }

  @Override
  public void close() {
    IOUtils.closeStream(again);
  }

  private @Nullable CsvQuotes newQuotes() {
    return format.newQuotes(true);
  }

  private long recordAfter(long edge) throws IOException {
    try (Text text = textAfter(edge)) {
      return text.position;
    }
  }

  /**
   * The text from the first record that starts after {@code edge}. It reads on to that place, since
   * some file systems refuse a seek to a file's end.
   */
  private Text textAfter(long edge) throws IOException {
    CsvQuotes quotes = newQuotes();
    long from = quotes == null ? edge : edge - LOOK_BACK;
    Text text = from <= titleEnd ? afterTitle(null) : text(from);
    try {
      byte[] before = upTo(text.bytes, (int) Math.max(0, edge - text.position));
      if (quotes != null) {
        quotes.pass(before, 0, before.length);
      }
      long position = text.position + before.length + readRecord(text.bytes, quotes, null);
      return new Text(text.file, text.bytes, position);
    } catch (IOException e) {
      IOUtils.closeStream(text);
      throw unreadable(e);
    }
  }

  /** Reads through the next LF, CR or CRLF outside quotes, and returns how many bytes that took. */
  private static long readRecord(
      InputStream in, @Nullable CsvQuotes quotes, @Nullable ByteBuilder record) throws IOException {
    byte[] one = new byte[1];
    long count = 0;
    while (in.read(one) > 0) {
      count++;
      if ((quotes == null || !quotes.isInside()) && (one[0] == '\n' || one[0] == '\r')) {
        return one[0] == '\r' && skipNewline(in) ? count + 1 : count;
      }
      if (quotes != null) {
        quotes.pass(one, 0, 1);
      }
      if (record != null) {
        record.append(one[0]);
      }
    }
    return count;
  }

  private static boolean skipNewline(InputStream in) throws IOException {
    in.mark(1);
    boolean found = in.read() == '\n';
    if (!found) {
      in.reset();
    }
    return found;
  }

  /** An open file, its text, and the position in the text of the next byte. */
  private record Text(FSDataInputStream file, InputStream bytes, long position)
      implements Closeable {
    @Override
    public void close() throws IOException {
      bytes.close();
    }
  }

  /** The file's text from {@code position}: unpacked, and past a byte order mark. */
  private Text text(long position) throws IOException {
    FSDataInputStream file = InputFiles.open(split.getPath(), conf);
    try {
      if (position > 0) {
        file.seek(position);
        return new Text(file, new BufferedInputStream(file), position);
      }
      InputStream text = new BufferedInputStream(codec == null ? file : unpacked(file, codec));
      byte[] head = peek(text, FileKind.HEAD_LENGTH);
      FileKind kind = FileKind.of(head, 0, head.length);
      // A script that is not told to read a table may know what to do with wide text.
      if (kind != null && (isTable || !kind.isWideText())) {
        throw new TaskFailure(
            kind.refusal(split.getPath() + (codec == null ? "" : ", once unpacked,")));
      }
      return new Text(file, text, text.skip(Utf8.byteOrderMark(head, 0, head.length)));
    } catch (IOException e) {
      IOUtils.closeStream(file);
      throw unreadable(e);
    }
  }

  /** Hadoop's reader takes whatever is not bzip2 for a bzip2 file with no records. */
  public static InputStream unpacked(FSDataInputStream file, CompressionCodec codec)
      throws IOException {
    if (!(codec instanceof BZip2Codec)) {
      return codec.createInputStream(file);
    }
    byte[] first = upTo(file, BZIP2_MARK.length);
    if (first.length == 0) {
      return file;
    }
    if (!Arrays.equals(first, BZIP2_MARK)) {
      throw new IOException("not a bzip2 file");
    }
    file.seek(0);
    return codec.createInputStream(file);
  }

  private static byte[] peek(InputStream in, int length) throws IOException {
    in.mark(length);
    byte[] bytes = upTo(in, length);
    in.reset();
    return bytes;
  }

  private static byte[] upTo(InputStream in, int length) throws IOException {
    byte[] bytes = new byte[length];
    return Arrays.copyOf(bytes, in.readNBytes(bytes, 0, length));
  }

  private TaskFailure unreadable(IOException cause) {
    return cause instanceof TaskFailure ours
        ? ours
        : new TaskFailure("cannot read " + split.getPath() + ": " + cause.getMessage(), cause);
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
