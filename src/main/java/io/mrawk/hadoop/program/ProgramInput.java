package io.mrawk.hadoop.program;

import io.mrawk.hadoop.compat.InputFiles;
import io.mrawk.hadoop.task.SplitText;
import io.mrawk.text.Str;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.jspecify.annotations.Nullable;

/** Cuts the input into splits in order of name. {@link ProgramMap} reads their bytes itself. */
public final class ProgramInput extends FileInputFormat<NullWritable, NullWritable> {
  private @Nullable CompressionCodecFactory codecs;

  @Override
  protected boolean isSplitable(FileSystem files, Path file) {
    return Objects.requireNonNull(codecs).getCodec(file) == null;
  }

  @Override
  public InputSplit[] getSplits(JobConf job, int wanted) throws IOException {
    codecs = new CompressionCodecFactory(job);
    List<InputSplit> splits = new ArrayList<>();
    boolean isFirstFile = true;
    Path last = null;
    for (InputSplit each : super.getSplits(job, wanted)) {
      FileSplit range = (FileSplit) each;
      if (range.getStart() == 0) {
        isFirstFile = isFirstFile && (last == null || isEmpty(job, last));
        last = range.getPath();
      }
      splits.add(new ProgramSplit(range, splits.size(), isFirstFile));
    }
    return splits.toArray(new InputSplit[0]);
  }

  /** By their bytes, as a shell sorts names in the C locale. */
  @Override
  protected FileStatus[] listStatus(JobConf job) throws IOException {
    FileStatus[] files = super.listStatus(job);
    Arrays.sort(files, Comparator.comparing(file -> Str.of(file.getPath().toString())));
    return files;
  }

  private static boolean isEmpty(JobConf job, Path file) throws IOException {
    try (InputStream text = open(job, file, 0)) {
      return text.read() < 0;
    }
  }

  /** A file's text from an offset, unpacked if its name says so. */
  static InputStream open(JobConf job, Path path, long offset) throws IOException {
    CompressionCodec codec = new CompressionCodecFactory(job).getCodec(path);
    FSDataInputStream file = InputFiles.open(path, job);
    try {
      // Some file systems refuse a seek to a file's end, so the last step is read.
      long sought = codec == null ? Math.max(offset - 1, 0) : 0;
      if (sought > 0) {
        file.seek(sought);
      }
      InputStream text = codec == null ? file : SplitText.unpacked(file, codec);
      text.readNBytes(new byte[(int) (offset - sought)], 0, (int) (offset - sought));
      return text;
    } catch (IOException e) {
      IOUtils.closeStream(file);
      throw e;
    }
  }

  @Override
  public RecordReader<NullWritable, NullWritable> getRecordReader(
      InputSplit split, JobConf job, Reporter reporter) {
    return new RecordReader<>() {
      @Override
      public boolean next(NullWritable key, NullWritable value) {
        return false;
      }

      @Override
      public NullWritable createKey() {
        return NullWritable.get();
      }

      @Override
      public NullWritable createValue() {
        return NullWritable.get();
      }

      @Override
      public long getPos() {
        return 0;
      }

      @Override
      public float getProgress() {
        return 0;
      }

      @Override
      public void close() {}
    };
  }
}
