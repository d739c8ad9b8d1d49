package io.mrawk.hadoop.program;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.FileSplit;

/** A range of a file, with its place among all the input. */
public final class ProgramSplit extends FileSplit {
  private int number;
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

  /** Counted from 0, in the order of the input. */
  int number() {
    return number;
  }

  /** How many files that have any bytes come before this split's file. */
  int earlierFiles() {
    return earlierFiles;
  }

  /** The first of those files, if there are any. */
  Path firstFile() {
    return new Path(firstFile);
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
