package io.mrawk.runtime.stream;

import io.mrawk.analysis.ScriptFacts;
import io.mrawk.format.SeekableFile;
import io.mrawk.host.Host;
import io.mrawk.host.Locator;
import io.mrawk.runtime.Fault;
import io.mrawk.runtime.SystemErrors;
import io.mrawk.runtime.compression.Compression;
import io.mrawk.runtime.compression.DetectedInput;
import io.mrawk.text.BlockOutput;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.ExactText;
import io.mrawk.text.FileKind;
import io.mrawk.text.Str;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Opens the files that a script names, if its host allows. */
public final class OpenFiles {
  private static final int BLOCK = 64 << 10;
  private static final int MOST_PLAIN_FILES = 4096;

  /** The files that --recursive has found in folders that the host has named as inputs. */
  final Map<String, Locator> inGrantedFolders = new HashMap<>();

  private final Host host;

  private final Map<Path, File> plainFiles = new HashMap<>();
  private final Set<FileSink> holdingHandles = new HashSet<>();

  /** Opening a FIFO waits for its other end, and no interrupt ends that. */
  private volatile @Nullable Path opening;

  /** What relative names are within, ending in a slash. It is empty until the script changes it. */
  private String directory = "";

  OpenFiles(Host host) {
    this.host = host;
  }

  InputStream read(Str name) throws IOException {
    return read(locateToRead(name));
  }

  private InputStream read(Path file) throws IOException {
    opening = file;
    try {
      return FileAccess.read(file);
    } catch (IOException e) {
      releaseHandles(e);
      return FileAccess.read(file);
    } finally {
      opening = null;
    }
  }

  /** All the bytes of a regular file. */
  public Str readWhole(Str name) throws IOException {
    if (!Files.readAttributes(locateToRead(name), BasicFileAttributes.class).isRegularFile()) {
      throw new IOException(SystemErrors.INVALID_ARGUMENT);
    }
    try (InputStream in = read(name)) {
      ByteBuilder text = new ByteBuilder();
      for (int count = 0; count >= 0; count = in.read(text.reserve(BLOCK), text.length(), BLOCK)) {
        text.setLength(text.length() + count);
      }
      return text.take(0);
    }
  }

  /** Has later names taken within a directory, whose real path this returns. */
  Path changeDirectory(Str name) throws IOException {
    Path target = locate(name).toRealPath();
    if (!Files.isDirectory(target)) {
      throw new IOException(SystemErrors.NOT_DIRECTORY);
    }
    if (!Files.isExecutable(target)) {
      throw new IOException(SystemErrors.PERMISSION_DENIED);
    }
    directory = FileAccess.nameOf(target).replaceFirst("/?$", "/");
    return target;
  }

  /** Opens a file to print to, which is compressed if its name says so. */
  OutputStream write(Str name, boolean append) throws IOException {
    Compression format = Compression.of(name.toString());
    OutputStream file = host.namedOutput(ExactText.decode(name), append);
    if (file == null) {
      FileSink sink = new FileSink(locate(name));
      sink.open(append);
      file = sink;
      if (append && format != null && !format.mayFollow(headOf(sink.file))) {
        sink.close();
        throw new IOException(
            "what it holds is not in the format that print gives a " + format.suffix + " file");
      }
    }
    return format == null ? file : format.pack(file);
  }

  /** Whether a name is that of a regular file that is unpacked as it is read. */
  public boolean isCompressed(Str name) {
    try {
      String head = ScriptFacts.isStandardInput(name.toString()) ? "" : headOf(locateToRead(name));
      return !head.isEmpty() && Compression.of(name.toString(), head) != null;
    } catch (IOException | Fault refused) {
      // Opening the file will say what is wrong.
      return false;
    }
  }

  /** Opens a regular file of Parquet, and returns null for any other. */
  @Nullable SeekableFile openParquet(Str name) throws IOException {
    Path file = locateToRead(name);
    return FileKind.isParquet(name.toString(), headOf(file))
        ? new SeekableFile.OfChannel(Files.newByteChannel(file))
        : null;
  }

  /** The first bytes of a regular file. Those of a pipe could not be read again. */
  private String headOf(Path file) throws IOException {
    if (!Files.isRegularFile(file)) {
      return "";
    }
    try (InputStream in = read(file)) {
      return DetectedInput.readHead(in);
    }
  }

  /** Frees the run if it waits to open a file. Any thread may call this. */
  void unblock() {
    Path file = opening;
    try {
      if (file != null) {
        FileAccess.meet(file);
      }
    } catch (IOException e) {
      // Either the file is no FIFO, or the run will be left behind.
    }
  }

  /** As {@link #locate}, but also finds the inputs that the host has named. */
  public Path locateToRead(Str name) throws IOException {
    String text = ExactText.decode(name);
    Locator input = host.inputs.getOrDefault(text, inGrantedFolders.get(text));
    return input == null ? locate(name) : locate(text, input);
  }

  /** Finds a file that the script may read and write. */
  Path locate(Str name) throws IOException {
    return locateFullName(withinDirectory(ExactText.decode(name)));
  }

  /** The name that the host's locator is given, so its grant holds in any directory. */
  String withinDirectory(String name) {
    return name.isEmpty() || name.startsWith("/") ? name : directory + name;
  }

  /** Finds a name from {@link #withinDirectory}. */
  Path locateFullName(String name) throws IOException {
    return locate(name, host.files);
  }

  private static Path locate(String name, @Nullable Locator locator) throws IOException {
    if (locator == null) {
      throw new Fault("this script may not open files, such as \"" + name + "\"");
    }
    if (name.isEmpty()) {
      throw new IOException(SystemErrors.NO_SUCH_FILE);
    }
    try {
      return locator.locate(name);
    } catch (InvalidPathException e) {
      throw new IOException(e.getReason(), e);
    }
  }

  /**
   * Scripts close a file and append to it again for each record, and asking what it is costs as
   * much as that.
   */
  private OutputStream openToWrite(Path file, boolean append) throws IOException {
    File known = plainFiles.get(file);
    if (known != null) {
      return new FileOutputStream(known, append);
    }
    OutputStream stream = FileAccess.write(file, append);
    if (stream instanceof FileOutputStream
        && plainFiles.size() < MOST_PLAIN_FILES
        && !file.startsWith("/dev")
        && !file.startsWith("/proc")) {
      plainFiles.put(file, file.toFile());
    }
    return stream;
  }

  /** Scripts write to more files than a process may hold open, so those take turns. */
  private void releaseHandles(IOException failure) throws IOException {
    if (!SystemErrors.reason(failure).equals(SystemErrors.TOO_MANY_FILES)) {
      throw failure;
    }
    for (FileSink sink : List.copyOf(holdingHandles)) {
      if (Files.isRegularFile(sink.file)) {
        sink.close();
      }
    }
  }

  /** A file that opens again, for appending, if its handle was taken away. */
  private final class FileSink extends BlockOutput {
    final Path file;
    private @Nullable OutputStream stream;

    FileSink(Path file) {
      this.file = file;
    }

    OutputStream open(boolean append) throws IOException {
      opening = file;
      try {
        stream = openToWrite(file, append);
      } catch (IOException e) {
        releaseHandles(e);
        stream = FileAccess.write(file, append);
      } finally {
        opening = null;
      }
      holdingHandles.add(this);
      return stream;
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      (stream == null ? open(true) : stream).write(bytes, offset, length);
    }

    @Override
    public void close() throws IOException {
      OutputStream closing = stream;
      stream = null;
      holdingHandles.remove(this);
      if (closing != null) {
        closing.close();
      }
    }
  }
}
