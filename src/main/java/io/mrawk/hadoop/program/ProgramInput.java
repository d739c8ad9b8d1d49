package io.mrawk.hadoop.program;

import io.mrawk.format.FilePart;
import io.mrawk.hadoop.codec.Codecs;
import io.mrawk.hadoop.task.PulledRun;
import io.mrawk.hadoop.task.SplitFile;
import io.mrawk.hadoop.task.context.HostCalls;
import io.mrawk.hadoop.task.context.TaskContext;
import io.mrawk.runtime.Fault;
import io.mrawk.text.Str;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.InputStream;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.LineRecordReader;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.jspecify.annotations.Nullable;

/** Cuts the input into splits in order of name. {@link ProgramMap} reads their bytes itself. */
public final class ProgramInput extends FileInputFormat<LongWritable, Text> {
  /** How many splits there are. A sample has fewer maps. */
  static final String SPLITS = "mrawk.program.splits";

  private @Nullable CompressionCodecFactory codecs;

  @Override
  protected boolean isSplitable(FileSystem files, Path file) {
    return Objects.requireNonNull(codecs).getCodec(file) == null;
  }

  @Override
  public InputSplit[] getSplits(JobConf job, int wanted) throws IOException {
    codecs = new CompressionCodecFactory(job);
    List<InputSplit> splits = new ArrayList<>();
    List<Path> files = new ArrayList<>();
    Boolean isCompressed = null;
    for (InputSplit each : super.getSplits(job, wanted)) {
      FileSplit range = (FileSplit) each;
      // The first split reads all of a compressed file. Only a file with a second needs a look.
      if (range.getStart() == 0) {
        isCompressed = null;
      } else if (isCompressed == null) {
        isCompressed = Codecs.forReading(range.getPath(), job) != null;
      }
      if (Boolean.TRUE.equals(isCompressed)) {
        continue;
      }
      if (range.getStart() == 0 && range.getLength() > 0) {
        files.add(range.getPath());
      }
      int earlier = files.size() - (range.getLength() > 0 ? 1 : 0);
      Path first = files.isEmpty() ? range.getPath() : files.get(0);
      splits.add(new ProgramSplit(range, splits.size(), earlier, first));
    }
    job.setInt(SPLITS, splits.size());
    return splits.toArray(new InputSplit[0]);
  }

  /** By their bytes, as a shell sorts names in the C locale. */
  @Override
  protected FileStatus[] listStatus(JobConf job) throws IOException {
    FileStatus[] files = super.listStatus(job);
    Arrays.sort(files, Comparator.comparing(file -> Str.of(file.getPath().toString())));
    return files;
  }

  /**
   * The files before a split's own. A task seldom needs more than the first, which the split names,
   * so the input is listed again only when a later one is asked for.
   */
  static List<FilePart> filesBefore(ProgramSplit split, TaskContext task, HostCalls calls) {
    return new AbstractList<>() {
      private List<Path> known = List.of(new Path(split.firstFile));

      @Override
      public FilePart get(int index) {
        if (index >= known.size()) {
          known = filesWithBytes((JobConf) task.conf());
        }
        Path file = known.get(index);
        FileSplit whole = new FileSplit(file, 0, Long.MAX_VALUE, new String[0]);
        return new SplitFile(task, calls, PulledRun.newApi(whole)).part(file.toString());
      }

      @Override
      public int size() {
        return split.earlierFiles;
      }
    };
  }

  private static List<Path> filesWithBytes(JobConf job) {
    try {
      return Arrays.stream(new ProgramInput().listStatus(job))
          .filter(file -> file.getLen() > 0)
          .map(FileStatus::getPath)
          .toList();
    } catch (IOException e) {
      throw Fault.cannot("list the job's input", e);
    }
  }

  /** Hadoop asks for a reader though the map uses none, so this one has no lines. */
  @Override
  public RecordReader<LongWritable, Text> getRecordReader(
      InputSplit split, JobConf job, Reporter reporter) throws IOException {
    return new LineRecordReader(InputStream.nullInputStream(), 0, 0, job);
  }

  /** A range of a file, with its place among all the input. */
  public static final class ProgramSplit extends FileSplit {
    /** Counted from 0, in the order of the input. */
    int number;

    /** How many files that have any bytes come before this split's file, and the first of them. */
    private int earlierFiles;

    private String firstFile = "";

    /** For Hadoop, which then reads the fields. */
    public ProgramSplit() {}

    ProgramSplit(FileSplit range, int number, int earlierFiles, Path firstFile) throws IOException {
      super(range.getPath(), range.getStart(), range.getLength(), range.getLocations());
      this.number = number;
      this.earlierFiles = earlierFiles;
      this.firstFile = firstFile.toString();
    }

    @Override
    public void write(DataOutput out) throws IOException {
      super.write(out);
      out.writeInt(number);
      out.writeInt(earlierFiles);
      out.writeUTF(firstFile);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
      super.readFields(in);
      number = in.readInt();
      earlierFiles = in.readInt();
      firstFile = in.readUTF();
    }
  }
}
