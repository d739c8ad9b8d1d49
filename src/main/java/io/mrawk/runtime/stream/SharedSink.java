package io.mrawk.runtime.stream;

import io.mrawk.host.Host;
import io.mrawk.row.PrintedRow;
import io.mrawk.text.BlockOutput;
import io.mrawk.text.Str;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A host's stream, written in turns by the script and by the threads that relay its commands. */
final class SharedSink extends BlockOutput {
  /** Null unless this is standard output, which the host may take as rows. */
  private final @Nullable Host host;

  private OutputStream stream;
  private final Object turn;
  private volatile boolean cutOff;

  SharedSink(OutputStream stream, @Nullable Host host, Object turn) {
    this.host = host;
    this.stream = stream;
    this.turn = turn;
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    synchronized (turn) {
      requireOpen();
      stream.write(bytes, offset, length);
      stream.flush();
    }
  }

  /** Whether a row that ends so can go to the host as its fields. */
  @SuppressWarnings("ReferenceEquality")
  boolean takesRow(Str terminator) {
    return host != null
        && stream == host.output
        && (host.rowTerminator == null || host.rowTerminator.equals(terminator));
  }

  void write(List<PrintedRow> printed) throws IOException {
    synchronized (turn) {
      requireOpen();
      Objects.requireNonNull(Objects.requireNonNull(host).rows).rows(printed);
    }
  }

  private void requireOpen() throws IOException {
    if (cutOff) {
      throw new IOException("the run is over");
    }
  }

  /** Sends later writes to another stream. */
  void switchTo(OutputStream other) {
    synchronized (turn) {
      stream = other;
    }
  }

  /** Keeps a thread that the run has left behind from writing later. */
  void cutOff() {
    cutOff = true;
  }
}
