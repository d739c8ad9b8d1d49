package io.mrawk.runtime;

import io.mrawk.text.Str;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.InvalidPathException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Opens the files that a script names, if its host allows. */
final class OpenFiles {
  private final Host.@Nullable Locator locator;
  private final Set<FileSink> holdingHandles = new HashSet<>();

  OpenFiles(Host.@Nullable Locator locator) {
    this.locator = locator;
  }

  InputStream read(Str name) throws IOException {
    File file = locate(name);
    try {
      return new FileInputStream(file);
    } catch (FileNotFoundException e) {
      releaseHandles(e);
      return new FileInputStream(file);
    }
  }

  OutputStream write(Str name, boolean append) throws IOException {
    FileSink sink = new FileSink(locate(name));
    sink.open(append);
    return sink;
  }

  private File locate(Str name) throws IOException {
    if (locator == null) {
      throw new Fault("this script may not open files, such as \"" + name + "\"");
    }
    String decoded = name.toString();
    if (!Str.of(decoded).equals(name)) {
      // Decoding would give different names the same file.
      throw new IOException("The name is not valid UTF-8");
    }
    try {
      return locator.locate(decoded).toFile();
    } catch (InvalidPathException e) {
      throw new IOException(e.getReason(), e);
    }
  }

  /** Scripts write to more files than a process may hold open, so those take turns. */
  private void releaseHandles(FileNotFoundException failure) throws IOException {
    if (!SystemErrors.reason(failure).equals(SystemErrors.TOO_MANY_FILES)) {
      throw failure;
    }
    for (FileSink sink : List.copyOf(holdingHandles)) {
      if (sink.file.isFile()) {
        sink.close();
      }
    }
  }

  /** A file that opens again, for appending, if its handle was taken away. */
  private final class FileSink extends OutputStream {
    final File file;
    private @Nullable OutputStream stream;

    FileSink(File file) {
      this.file = file;
    }

    OutputStream open(boolean append) throws IOException {
      try {
        stream = new FileOutputStream(file, append);
      } catch (FileNotFoundException e) {
        releaseHandles(e);
        stream = new FileOutputStream(file, append);
      }
      holdingHandles.add(this);
      return stream;
    }

    @Override
    public void write(int value) throws IOException {
      write(new byte[] {(byte) value}, 0, 1);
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
