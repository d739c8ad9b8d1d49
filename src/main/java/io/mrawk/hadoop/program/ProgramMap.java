package io.mrawk.hadoop.program;

import io.mrawk.hadoop.task.HostCalls;
import io.mrawk.hadoop.task.ScriptRun;
import io.mrawk.hadoop.task.TaskFailure;
import io.mrawk.hadoop.task.TaskHost;
import io.mrawk.job.Phase;
import io.mrawk.runtime.record.FilePart;
import io.mrawk.text.FileKind;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapRunnable;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormatCounter;
import org.jspecify.annotations.Nullable;

/**
 * Runs BEGIN without its output, and then the main rules on one split. What they add to results
 * goes to the reducer.
 */
public final class ProgramMap implements MapRunnable<Object, Object, Object, Object> {
  /** What to take off a file's full name, so that FILENAME has it as -input does. */
  public static final String NAME_PREFIX = "mrawk.program.name.prefix";

  private @Nullable JobConf conf;

  @Override
  public void configure(JobConf job) {
    conf = job;
  }

  @Override
  public void run(
      RecordReader<Object, Object> unused,
      OutputCollector<Object, Object> shuffle,
      Reporter reporter)
      throws IOException {
    JobConf job = Objects.requireNonNull(conf);
    ProgramSplit split = (ProgramSplit) reporter.getInputSplit();
    TaskHost host = TaskHost.of(job, shuffle, reporter);
    job.set(MRJobConfig.MAP_INPUT_FILE, split.getPath().toString());
    job.setLong(MRJobConfig.MAP_INPUT_START, split.getStart());
    requireText(job, split);
    ScriptRun script = ScriptRun.ofProgram(host, Phase.MAP);
    PartFiles printed = new PartFiles(job, script.files());
    // The key orders the blocks: by split, and then as they were written.
    LongWritable key = new LongWritable((long) split.number() << Integer.SIZE);
    Consumer<byte[]> blocks =
        block ->
            script
                .calls()
                .call(
                    false,
                    () -> {
                      key.set(key.get() + 1);
                      shuffle.collect(key, new BytesWritable(block));
                      return key;
                    });
    script.inSession(
        printed,
        session -> {
          printed.startSplit(split.number());
          long records =
              session.runSplit(
                  part(host, split, script.calls()), ProgramInput.filesBefore(split, job), blocks);
          reporter.incrCounter(TaskCounter.MAP_INPUT_RECORDS, records);
          reporter.incrCounter(FileInputFormatCounter.BYTES_READ, split.getLength());
          return 0;
        });
    printed.countBytes(host.reporter());
  }

  /** Each split of a file checks its start, or the others would commit garbage. */
  private static void requireText(JobConf job, ProgramSplit split) throws IOException {
    byte[] head = new byte[FileKind.HEAD_LENGTH];
    FileKind kind;
    try (InputStream text = ProgramInput.open(job, split.getPath(), 0)) {
      kind = FileKind.of(head, 0, text.readNBytes(head, 0, head.length));
    } catch (IOException e) {
      throw new TaskFailure("cannot read " + split.getPath() + ": " + e.getMessage(), e);
    }
    if (kind != null && !kind.isWideText()) {
      throw new TaskFailure(kind.refusal(split.getPath().toString()));
    }
  }

  private static FilePart part(TaskHost host, ProgramSplit split, HostCalls calls) {
    JobConf job = (JobConf) host.conf();
    String name = split.getPath().toString();
    String prefix = job.getRaw(NAME_PREFIX);
    boolean isPacked = new CompressionCodecFactory(job).getCodec(split.getPath()) != null;
    FilePart.Opener file =
        offset ->
            calls.guard(
                calls.call(
                    true,
                    () ->
                        metered(
                            ProgramInput.open(job, split.getPath(), offset), offset, host, split)));
    return new FilePart(
        file,
        prefix != null && name.startsWith(prefix) ? name.substring(prefix.length()) : name,
        split.getStart(),
        isPacked ? Long.MAX_VALUE : split.getStart() + split.getLength());
  }

  private static InputStream metered(
      InputStream text, long start, TaskHost host, ProgramSplit split) {
    return new FilterInputStream(text) {
      // The file is opened more than once, first for its header.
      private long total = start - split.getStart();

      @Override
      public int read(byte[] bytes, int offset, int length) throws IOException {
        int count = text.read(bytes, offset, length);
        total += Math.max(count, 0);
        host.fractionDone().accept(Math.min(1, Math.max(total, 0) / (split.getLength() + 1.0)));
        return count;
      }
    };
  }
}
