package io.mrawk.hadoop.program;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.hadoop.mapred.FileSplit;

/** A range of a file, with its place among all the input. */
public final class ProgramSplit extends FileSplit {
  private int number;
  private boolean isOfFirstFile;

  /** For Hadoop, which then reads the fields. */
  public ProgramSplit() {}

  ProgramSplit(FileSplit range, int number, boolean isOfFirstFile) throws IOException {
    super(range.getPath(), range.getStart(), range.getLength(), range.getLocations());
    this.number = number;
    this.isOfFirstFile = isOfFirstFile;
  }

  /** Counted from 0, in the order of the input. */
  int number() {
    return number;
  }

  /** Whether all earlier files are empty. */
  boolean isOfFirstFile() {
    return isOfFirstFile;
  }

  @Override
  public void write(DataOutput out) throws IOException {
    super.write(out);
    out.writeInt(number);
    out.writeBoolean(isOfFirstFile);
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    super.readFields(in);
    number = in.readInt();
    isOfFirstFile = in.readBoolean();
  }
}
