package io.mrawk.hadoop.task;

import io.mrawk.job.Phase;
import io.mrawk.job.StreamingJob;
import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.streaming.PipeMapRed;
import org.apache.hadoop.streaming.io.OutputReader;
import org.apache.hadoop.util.LineReader;

/** Reads what a forked command prints under {@code -whole-lines}, where only LF ends a line. */
public final class WholeLineReader extends OutputReader<Text, NullWritable> {
  private final Text line = new Text();
  private LineReader lines = new LineReader(InputStream.nullInputStream());

  /** Puts this class in the place of Streaming's reader, if the job asks for whole lines. */
  public static void install(JobConf job) {
    StreamingJob settings = job::get;
    if (Phase.MAP.printsWholeLines(settings)) {
      job.set("stream.map.output.reader.class", WholeLineReader.class.getName());
    }
    if (Phase.REDUCE.printsWholeLines(settings)) {
      job.set("stream.reduce.output.reader.class", WholeLineReader.class.getName());
    }
  }

  @Override
  public void initialize(PipeMapRed command) throws IOException {
    InputStream printed = (InputStream) command.getClientInput();
    lines = new LineReader(printed, command.getConfiguration(), new byte[] {'\n'});
  }

  @Override
  public boolean readKeyValue() throws IOException {
    return lines.readLine(line) > 0;
  }

  @Override
  public Text getCurrentKey() {
    return line;
  }

  @Override
  public NullWritable getCurrentValue() {
    return NullWritable.get();
  }

  @Override
  public String getLastOutput() {
    return line.toString();
  }
}
