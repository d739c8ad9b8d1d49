package io.mrawk.hadoop.task;

import io.mrawk.AwkArguments;
import io.mrawk.hadoop.codec.CheckedBzip2Codec;
import io.mrawk.hadoop.codec.Codecs;
import io.mrawk.hadoop.compat.InputFiles;
import io.mrawk.job.Phase;
import io.mrawk.runtime.compression.Bzip2Split;
import io.mrawk.runtime.record.Csv;
import io.mrawk.runtime.record.CsvQuotes;
import io.mrawk.runtime.record.Format;
import io.mrawk.runtime.record.Lines;
import io.mrawk.runtime.record.PartOfFile;
import io.mrawk.runtime.value.ExactText;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.FileKind;
import io.mrawk.text.Utf8;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.function.LongSupplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.io.compress.CompressionCodec;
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

  private final Configuration conf;
  private final FileSplit split;
  private final boolean isTable;
  private final boolean hasHeader;
  private final int skippedLines;

  /** Where the skipped lines end; 0 if there are none, or until they have been read. */
  private long titleEnd;

  private final Format format;

  private final @Nullable CompressionCodec codec;

  /** Whether this is bzip2 whose splits are read apart. A table's first split reads all of it. */
  private final boolean readsBlocks;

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
    this.codec = Codecs.forReading(split.getPath(), conf);
    this.readsBlocks =
        codec instanceof CheckedBzip2Codec && !arguments.isCsv() && !hasHeader && skippedLines == 0;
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

  /** True for a site's own codec, whose file this class would read whole in the first split. */
  boolean isSplitWhileCompressed() {
    return codec instanceof SplittableCompressionCodec && !readsBlocks;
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
    if (readsBlocks) {
      return openBlocks(host);
    }
    long edge = codec == null ? split.getStart() + split.getLength() : Long.MAX_VALUE;
    boolean seeks = codec == null && !startsFile();
    OpenText text = seeks ? textAfter(split.getStart()) : afterTitle(null);
    boolean isEmpty = seeks ? text.position() > edge : !startsFile();
    if (isEmpty) {
      text.close();
    }
    if (isEmpty && seeks && newQuotes() != null && recordAfter(edge) != text.position()) {
      throw lostEdge();
    }
    return lines(host, text, isEmpty, () -> edge);
  }

  /** Positions count from the start of the text of the split's first block. */
  private SplitLines openBlocks(TaskHost host) throws IOException {
    FSDataInputStream file = InputFiles.open(split.getPath(), conf);
    try {
      long end = split.getStart() + split.getLength();
      Bzip2Split blocks =
          CheckedBzip2Codec.split(file, split.getStart(), end, host.reporter()::progress);
      OpenText text = new OpenText(file, blocks, 0);
      if (startsFile()) {
        beginText(text);
      } else {
        text.readRecord(null, null);
      }
      boolean isEmpty = !startsFile() && text.position() > blocks.ownLength();
      if (isEmpty) {
        text.close();
      }
      return lines(host, text, isEmpty, blocks::ownLength);
    } catch (IOException e) {
      IOUtils.closeStream(file);
      throw unreadable(e);
    }
  }

  private SplitLines lines(TaskHost host, OpenText text, boolean isEmpty, LongSupplier edge) {
    Counter records = host.reporter().getCounter(TaskCounter.MAP_INPUT_RECORDS);
    Counter bytesRead = host.reporter().getCounter(FileInputFormatCounter.BYTES_READ);
    long start = text.position();
    return new SplitLines(
        isEmpty ? InputStream.nullInputStream() : text.bytes, start, edge, newQuotes()) {
      private long counted;

      @Override
      void count(long lines) throws IOException {
        long read =
            codec != null
                ? text.file.getPos() - split.getStart()
                : position() - (startsFile() ? 0 : start);
        records.increment(lines);
        bytesRead.increment(read - counted);
        counted = read;
        host.fractionDone().accept(Math.min(1, read / (split.getLength() + 1.0)));
      }

      @Override
      long lastByteOfRows() throws IOException {
        return recordAfter(edge.getAsLong()) - 1;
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
      try (OpenText text = afterTitle(head)) {
        titleEnd = skippedLines > 0 ? text.position() : 0;
        if (lacksHeader && text.readRecord(newQuotes(), head)) {
          head.append('\n');
        }
      }
    }
    return Arrays.copyOf(head.array(), head.length());
  }

  /** The text after the skipped lines, for each of which {@code newlines} gets one. */
  private OpenText afterTitle(@Nullable ByteBuilder newlines) throws IOException {
    OpenText text = text(0);
    try {
      boolean hasMore = true;
      for (int line = 0; line < skippedLines && hasMore; line++) {
        hasMore = text.readRecord(null, null);
        if (newlines != null) {
          newlines.append('\n');
        }
      }
      return text;
    } catch (IOException e) {
      IOUtils.closeStream(text);
      throw unreadable(e);
    }
  }

  /** Names the file and the byte at which the record at {@code offset} in the stream starts. */
  String describe(long offset) {
    if (offset < 0) {
      return split.getPath().toString();
    }
    if (readsBlocks && !startsFile()) {
      return "%s, the split from byte %d, after %d bytes of lines"
          .formatted(split.getPath(), split.getStart(), offset);
    }
    try {
      return "%s, byte %d%s"
          .formatted(split.getPath(), positionOf(offset), codec == null ? "" : " when unpacked");
    } catch (IOException unreadable) {
      return split.getPath().toString();
    }
  }

  /** The line of the file on which that record starts. Before offset 0 lies the header. */
  long lineAt(long offset) throws IOException {
    if (offset < 0) {
      return skippedLines + 1L;
    }
    try (OpenText text = text(0)) {
      return PartOfFile.lineAt(text.bytes, positionOf(offset) - text.position());
    }
  }

  /** Carriage returns were dropped on the way, so only reading again tells. */
  private long positionOf(long offset) throws IOException {
    if (again == null || offset + 1 < readAgain) {
      close();
      again = open(TaskHost.discarding(conf));
      readAgain = 0;
    }
    again.skipNBytes(offset + 1 - readAgain);
    readAgain = offset + 1;
    return again.position() - 1;
  }

  @Override
  public void close() {
    IOUtils.closeStream(again);
  }

  private @Nullable CsvQuotes newQuotes() {
    return format.newQuotes(true);
  }

  private long recordAfter(long edge) throws IOException {
    try (OpenText text = textAfter(edge)) {
      return text.position();
    }
  }

  /**
   * The text from the first record that starts after {@code edge}. It reads on to that place, since
   * some file systems refuse a seek to a file's end.
   */
  private OpenText textAfter(long edge) throws IOException {
    CsvQuotes quotes = newQuotes();
    long from = quotes == null ? edge : edge - LOOK_BACK;
    OpenText text = from <= titleEnd ? afterTitle(null) : text(from);
    try {
      byte[] before = text.read((int) Math.max(0, edge - text.position()));
      if (quotes != null) {
        quotes.pass(before, 0, before.length);
      }
      text.readRecord(quotes, null);
      return text;
    } catch (IOException e) {
      IOUtils.closeStream(text);
      throw unreadable(e);
    }
  }

  /** The file's text from {@code position}: unpacked, and past a byte order mark. */
  private OpenText text(long position) throws IOException {
    FSDataInputStream file = InputFiles.open(split.getPath(), conf);
    try {
      if (position > 0) {
        file.seek(position);
        return new OpenText(file, file, position);
      }
      OpenText text = new OpenText(file, codec == null ? file : codec.createInputStream(file), 0);
      beginText(text);
      return text;
    } catch (IOException e) {
      IOUtils.closeStream(file);
      throw unreadable(e);
    }
  }

  /** Refuses a file that is not text, and passes over a byte order mark. */
  private void beginText(OpenText text) throws IOException {
    byte[] head = text.peek(FileKind.HEAD_LENGTH);
    FileKind kind = FileKind.of(head, 0, head.length);
    // A script that is not told to read a table may know what to do with wide text.
    if (kind != null && (isTable || !kind.isWideText())) {
      throw new TaskFailure(
          kind.refusal(split.getPath() + (codec == null ? "" : ", once unpacked,")));
    }
    text.read(Utf8.byteOrderMark(head, 0, head.length));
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
