package io.mrawk.hadoop.task;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrawk.format.FilePart;
import io.mrawk.format.SeekableFile;
import io.mrawk.hadoop.codec.CheckedBzip2Codec;
import io.mrawk.hadoop.codec.Codecs;
import io.mrawk.hadoop.compat.InputFiles;
import io.mrawk.hadoop.task.context.HostCalls;
import io.mrawk.hadoop.task.context.SharedProperties;
import io.mrawk.hadoop.task.context.TaskContext;
import io.mrawk.hadoop.task.context.TaskFailure;
import io.mrawk.runtime.compression.Bzip2Split;
import io.mrawk.text.FileKind;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.Arrays;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.io.compress.SplittableCompressionCodec;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormatCounter;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.jspecify.annotations.Nullable;

/** Opens the file of a split for the engine, which finds the split's records in it. */
public final class SplitFile implements FilePart.Opener {
  /** Stands before the text of a bzip2 split, so that its start is not taken for the file's. */
  private static final byte[] MID_LINE = {'x'};

  private final TaskContext task;
  private final HostCalls calls;
  private final FileSplit split;
  private final @Nullable CompressionCodec codec;

  /** The stream that was opened last, and for a split of bzip2, its text. */
  private @Nullable FSDataInputStream file;

  private @Nullable Bzip2Split blocks;
  private @Nullable Boolean isParquet;
  private boolean readsBlocks;
  private long bytesRead;

  public SplitFile(TaskContext task, HostCalls calls, FileSplit split) {
    this.task = task;
    this.calls = calls;
    this.split = split;
    codec =
        calls.<@Nullable CompressionCodec>call(
            true, () -> Codecs.forReading(split.getPath(), task.conf()));
  }

  /** The records that start within the split. The first split of a compressed file has them all. */
  public FilePart part(String name) {
    long start = split.getStart();
    if (codec == null) {
      return new FilePart(this, name, start, start + split.getLength());
    }
    return new FilePart(this, name, 0, start == 0 ? Long.MAX_VALUE : 0);
  }

  /** The split's lines. In Hadoop, one that starts on the edge belongs to the earlier split. */
  FilePart lines(boolean needsWholeFile) throws IOException {
    String name = split.getPath().toString();
    long start = split.getStart();
    readsBlocks = codec instanceof CheckedBzip2Codec && !needsWholeFile;
    if (readsBlocks) {
      requireText();
      return new FilePart(this, name, Math.min(start, MID_LINE.length), Long.MAX_VALUE);
    }
    return codec != null
        ? part(name)
        : new FilePart(this, name, start == 0 ? 0 : start + 1, start + split.getLength() + 1);
  }

  /** Whether Hadoop's reader, which goes by the name, would take the file for another format. */
  boolean isMisnamed() {
    CompressionCodec named = new CompressionCodecFactory(task.conf()).getCodec(split.getPath());
    return !suffixOf(named).equals(suffixOf(codec));
  }

  /** Refuses a file that Hadoop's reader would misread. */
  void requireRightName() throws TaskFailure {
    if (isMisnamed()) {
      throw new TaskFailure(
          "%s is %s, and this job's input format goes by a file's name: give it a name %s"
              .formatted(
                  split.getPath(),
                  codec == null ? "not compressed" : "compressed",
                  codec == null ? "without that suffix" : "that ends in " + suffixOf(codec)));
    }
  }

  private static String suffixOf(@Nullable CompressionCodec codec) {
    return codec == null ? "" : codec.getDefaultExtension();
  }

  /** True for a site's own codec, whose file we would read whole in the first split. */
  boolean isSplitByOtherCodec() {
    return codec instanceof SplittableCompressionCodec && !(codec instanceof CheckedBzip2Codec);
  }

  /** Refuses a file that is not text. Each split must, or the others would commit garbage. */
  void requireText() throws TaskFailure {
    byte[] head = head();
    FileKind kind = FileKind.of(head, 0, head.length);
    if (kind != null && !kind.isWideText()) {
      throw new TaskFailure(kind.refusal(split.getPath().toString()));
    }
  }

  @Override
  public @Nullable SeekableFile openParquet() {
    return isParquet()
        ? calls.call(true, () -> new ParquetInput(split.getPath(), task.conf(), calls))
        : null;
  }

  boolean isParquet() {
    if (isParquet == null) {
      isParquet =
          codec == null
              && calls.call(true, () -> ParquetInput.isParquet(split.getPath(), task.conf()));
    }
    return isParquet;
  }

  /** Whether the file may be one JSON array or pretty-printed values, which lines would cut. */
  boolean startsAsLongJson() throws TaskFailure {
    return new String(head(), UTF_8).matches("(?s)\\uFEFF?\\s*(\\[|\\{\\h*\\R).*");
  }

  private byte[] head() throws TaskFailure {
    try (InputStream text = open(0)) {
      byte[] head = new byte[FileKind.HEAD_LENGTH];
      return Arrays.copyOf(head, text.readNBytes(head, 0, head.length));
    } catch (IOException e) {
      throw new TaskFailure("cannot read " + split.getPath() + ": " + e.getMessage(), e);
    }
  }

  @Override
  public InputStream at(long offset) {
    return calls.guard(calls.call(true, () -> readsBlocks ? openBlocks() : open(offset)));
  }

  private InputStream open(long offset) throws IOException {
    FSDataInputStream opened = InputFiles.open(split.getPath(), task.conf());
    try {
      // Some file systems refuse a seek to a file's end, so the last step is read.
      long sought = codec == null ? Math.max(offset - 1, 0) : 0;
      if (sought > 0) {
        opened.seek(sought);
      }
      InputStream text = codec == null ? opened : codec.createInputStream(opened);
      text.readNBytes(new byte[(int) (offset - sought)], 0, (int) (offset - sought));
      file = opened;
      return text;
    } catch (IOException e) {
      IOUtils.closeStream(opened);
      throw e;
    }
  }

  private InputStream openBlocks() throws IOException {
    FSDataInputStream opened = InputFiles.open(split.getPath(), task.conf());
    file = opened;
    long start = split.getStart();
    blocks = CheckedBzip2Codec.split(opened, start, start + split.getLength(), task.progress());
    return new SequenceInputStream(
        new ByteArrayInputStream(MID_LINE, 0, start == 0 ? 0 : MID_LINE.length), blocks) {
      @Override
      public void close() throws IOException {
        opened.close();
      }
    };
  }

  @Override
  public long end(long stated) {
    return blocks == null || blocks.ownLength() == Long.MAX_VALUE
        ? stated
        : blocks.ownLength() + (split.getStart() == 0 ? 0 : MID_LINE.length) + 1;
  }

  @Override
  public long mostRecords() {
    return SharedProperties.mostRecords(task.conf());
  }

  /** Adds to the task's counters and progress. Of a compressed file, its own bytes count. */
  void count(long records, long textBytes) throws IOException {
    long more =
        codec == null || file == null
            ? textBytes
            : Math.max(0, file.getPos() - split.getStart() - bytesRead);
    bytesRead += more;
    task.counter(TaskCounter.MAP_INPUT_RECORDS).increment(records);
    task.counter(FileInputFormatCounter.BYTES_READ).increment(more);
    task.fractionDone().accept(Math.min(1, bytesRead / (split.getLength() + 1.0)));
  }

  /** Names the file and the byte at which a record starts. */
  String describe(long offset) {
    if (offset < 0) {
      return split.getPath().toString();
    }
    return readsBlocks && split.getStart() > 0
        ? "%s, the split from byte %d, after %d bytes of text"
            .formatted(split.getPath(), split.getStart(), offset - MID_LINE.length)
        : "%s, byte %d%s".formatted(split.getPath(), offset, codec == null ? "" : " when unpacked");
  }
}
