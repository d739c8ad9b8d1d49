package io.mrawk.runtime.stream;

import io.mrawk.row.RowSource;
import io.mrawk.runtime.Fault;
import io.mrawk.runtime.process.RunningCommand;
import io.mrawk.syntax.Redirect;
import io.mrawk.text.Str;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A file or command that a script has open, with the ends of it that the script holds. */
final class Channel {
  final Str name;
  final Redirect.Kind kind;
  @Nullable Output output;
  @Nullable RowSource reader;
  @Nullable RunningCommand child;

  /** Whether the ends are the run's standard streams, which closing only flushes. */
  boolean standard;

  /** When it was opened, relative to the others. */
  long sequence;

  Channel(Str name, Redirect.Kind kind) {
    this.name = name;
    this.kind = kind;
  }

  void flush() {
    if (output != null) {
      output.flush();
    }
  }

  void closeOutput() {
    Output closing = output;
    output = null;
    if (closing != null && standard) {
      closing.flush();
    } else if (closing != null) {
      closing.close();
    }
  }

  void closeReader() {
    RowSource closing = reader;
    reader = null;
    if (closing != null && !standard) {
      try {
        closing.close();
      } catch (IOException e) {
        throw Fault.cannot("close \"" + name + "\"", e);
      }
    }
  }

  /** Closes both ends and returns a command's exit status, or 0 for a file. */
  int close() {
    int status;
    try {
      closeOutput();
    } finally {
      try {
        closeReader();
      } finally {
        status = child == null ? 0 : child.await();
      }
    }
    return status;
  }
}
