package io.mrawk.hadoop.task;

import io.mrawk.hadoop.task.context.HostCalls;
import io.mrawk.hadoop.task.context.TaskContext;
import io.mrawk.hadoop.task.context.TaskContext.WorkPath;
import io.mrawk.hadoop.task.context.TaskFailure;
import io.mrawk.runtime.compression.Compression;
import io.mrawk.text.BlockOutput;
import io.mrawk.text.ByteBuilder;
import java.io.IOException;
import java.io.OutputStream;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.GzipCodec;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/**
 * Files that a task writes into the job's output by itself. They lie in its {@link WorkPath}, so
 * Hadoop commits them as it does the task's part file.
 */
public final class TaskFiles {
  /** The formats whose encoders take about a megabyte at most. One for xz takes 94 MB. */
  private static final Set<String> SMALL_ENCODERS = Set.of(".gz", ".deflate", ".snappy", ".lz4");

  /** How much text a file holds back before it starts an encoder of any other format. */
  private static final int MOST_HELD_BYTES = 4 << 20;

  private final TaskContext task;
  private final HostCalls calls;
  private final Set<OpenFile> open = new LinkedHashSet<>();
  private @Nullable Path directory;

  TaskFiles(TaskContext task, HostCalls calls) {
    this.task = task;
    this.calls = calls;
  }

  /** What tells this task's files from the others', such as {@code -m-00003}. */
  String taskSuffix() {
    Configuration conf = task.conf();
    String side = conf.getBoolean(MRJobConfig.TASK_ISMAP, true) ? "m" : "r";
    return String.format(Locale.ROOT, "-%s-%05d", side, conf.getInt(MRJobConfig.TASK_PARTITION, 0));
  }

  /** Whether a character can be in a name on each of Hadoop's file systems. */
  static boolean isFitForName(int letter) {
    return letter != ':'
        && letter != '\\'
        && !Character.isISOControl(letter)
        && Character.getType(letter) != Character.SURROGATE;
  }

  /** The suffix of a name that {@code print} compresses, which readers need at the name's end. */
  static String compressionSuffix(String name) {
    Compression format = Compression.of(name);
    return format == null ? "" : format.suffix;
  }

  /**
   * Makes or replaces a file, compressed as the job's output is unless its name says that it is
   * compressed already. A failure ends the run.
   */
  public OpenFile create(String name) {
    OpenFile file = calls.call(false, () -> new OpenFile(path(name), codec(name)));
    open.add(file);
    return file;
  }

  /** Removes a file that has been closed. */
  void delete(String name) {
    calls.call(false, () -> path(name).getFileSystem(task.conf()).delete(path(name), false));
  }

  private Path path(String name) throws IOException {
    directory = directory == null ? task.workPath().get() : directory;
    if (directory == null) {
      throw new TaskFailure("cannot write " + name + ": the job has no output directory");
    }
    CompressionCodec codec = codec(name);
    return new Path(directory, name + (codec == null ? "" : codec.getDefaultExtension()));
  }

  private @Nullable CompressionCodec codec(String name) {
    Configuration conf = task.conf();
    return conf.getBoolean(FileOutputFormat.COMPRESS, false) && Compression.of(name) == null
        ? ReflectionUtils.newInstance(
            conf.getClass(FileOutputFormat.COMPRESS_CODEC, GzipCodec.class, CompressionCodec.class),
            conf)
        : null;
  }

  /** Closes those that are still open. */
  void close() {
    List.copyOf(open).forEach(OpenFile::close);
  }

  /** One of the files. It starts a large encoder late, so that many small files need few. */
  public final class OpenFile extends BlockOutput {
    private final FSDataOutputStream stored;
    private final @Nullable CompressionCodec codec;
    private final boolean needsLargeEncoder;
    private ByteBuilder held = new ByteBuilder(0);
    private @Nullable OutputStream encoder;

    private OpenFile(Path path, @Nullable CompressionCodec codec) throws IOException {
      this.codec = codec;
      needsLargeEncoder = codec != null && !SMALL_ENCODERS.contains(codec.getDefaultExtension());
      stored = path.getFileSystem(task.conf()).create(path, true);
    }

    /** Whether the file takes too much memory to stay open while nothing prints to it. */
    boolean hasLargeEncoder() {
      return needsLargeEncoder && encoder != null;
    }

    /** The memory that it takes for text that has yet to be compressed. */
    int heldBytes() {
      return held.array().length;
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
      calls.write(
          () -> {
            if (needsLargeEncoder && encoder == null && length <= MOST_HELD_BYTES - held.length()) {
              held.append(bytes, offset, offset + length);
            } else {
              startedEncoder().write(bytes, offset, length);
            }
          });
    }

    private OutputStream startedEncoder() throws IOException {
      if (encoder == null) {
        encoder = codec == null ? stored : codec.createOutputStream(stored);
        encoder.write(held.array(), 0, held.length());
        held = new ByteBuilder(0);
      }
      return encoder;
    }

    @Override
    public void close() {
      if (open.remove(this)) {
        calls.write(() -> startedEncoder().close());
        encoder = null;
      }
    }

    /** The size of the file, once it is closed. */
    public long length() {
      return calls.call(false, stored::getPos);
    }
  }
}
