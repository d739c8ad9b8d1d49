package io.mrawk.host;

import io.mrawk.format.FilePart;
import io.mrawk.format.SplitSource;
import io.mrawk.row.RowSource;
import io.mrawk.text.Str;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that a run may reach outside itself. By default that is nothing. The command line, a task and
 * the embedding API each fill one in. The run closes none of its streams.
 */
public class Host implements SplitSource.Meter {
  /** Opens a run's standard input. */
  public interface Input {
    RowSource open(Sources sources);
  }

  public InputStream input = InputStream.nullInputStream();

  /** What stands in for {@link #input}, if anything: blocks of text, a part of a file, or rows. */
  public @Nullable Input source;

  /** Whether standard input is records from the middle of a job, which have no title or header. */
  public boolean inputHasNoHead;

  public OutputStream output = OutputStream.nullOutputStream();

  /** Gets the rows of {@code print} in place of their text. Other text still goes to the output. */
  public @Nullable RowSink rows;

  /** The only ORS under which the host takes rows, or null if any will do. */
  public @Nullable Str rowTerminator;

  public OutputStream errors = OutputStream.nullOutputStream();
  public Map<String, String> environment = Map.of();

  /** What the script may read by name, even if it may open no other file. */
  public final Map<String, Locator> inputs = new HashMap<>();

  /** Null if the script may not open files. */
  public @Nullable Locator files;

  /** Where commands run; null if the script may not run any. */
  public @Nullable Path commandDirectory;

  /** Whether the three streams are the process's own, which commands then inherit. */
  public boolean ownsProcess;

  /** Whether output is passed on after each statement. */
  public boolean lineBuffered;

  /** Uses this process's three standard streams. */
  public final void useProcessStreams() {
    ownsProcess = true;
    input = new FileInputStream(FileDescriptor.in);
    output = new FileOutputStream(FileDescriptor.out);
    errors = new FileOutputStream(FileDescriptor.err);
  }

  /** The stream for {@code print > name}, which the run closes; null for an ordinary file. */
  public @Nullable OutputStream namedOutput(String name, boolean append) throws IOException {
    return null;
  }

  /** Is told of each file of the main input, when the run has opened it. */
  public void beginInput(Str name, RowSource file) {}

  /** Is told before the run starts a command. */
  public void beforeCommand() {}

  /** Is told now and then how much more of a job's split the script has read. */
  @Override
  public void countInput(long lines, long bytes) throws IOException {}

  /** All the files of a job's input, of which a task reads a part. */
  public List<FilePart> jobFiles() {
    return List.of();
  }
}
