package io.mrawk.run;

import io.mrawk.format.Blocks;
import io.mrawk.format.RecordReader;
import io.mrawk.format.RecordSeparator;
import io.mrawk.format.TextSource;
import io.mrawk.host.Host;
import io.mrawk.host.Sources;
import io.mrawk.row.Header;
import io.mrawk.row.Row;
import io.mrawk.row.RowSource;
import io.mrawk.row.TextRow;
import io.mrawk.runtime.Fault;
import io.mrawk.runtime.Option;
import io.mrawk.runtime.Options;
import io.mrawk.text.Str;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a host has pushed into a session and the script has yet to read: text or rows. */
final class PushedInput implements Blocks, Host.Input {
  private final boolean takesRecords;
  private final Runnable awaitPush;
  private final RecordQueue copies = new RecordQueue();

  /** A block that is read where it lies. The script takes it in the step that brings it. */
  private @Nullable Str handedOver;

  /** The last row that was pushed, and whether the script has yet to take it. */
  private @Nullable JavaRow lastRow;

  private boolean isRowNew;

  private boolean hasEnded;

  PushedInput(boolean takesRecords, Runnable awaitPush) {
    this.takesRecords = takesRecords;
    this.awaitPush = awaitPush;
  }

  /**
   * Takes a {@code byte[]}, a {@link Str} or a {@link JavaRow}; false if the script reads no more.
   */
  boolean offer(Object pushed) {
    if (hasEnded) {
      return false;
    }
    if (pushed instanceof byte[] bytes) {
      copies.record(bytes, 0, bytes.length);
    } else if (pushed instanceof JavaRow row) {
      lastRow = row;
      isRowNew = true;
    } else {
      handedOver = (Str) pushed;
    }
    return true;
  }

  /** The length of the copies that the script may yet read; -1 if there are none. */
  int unread() {
    return hasEnded || copies.isEmpty() ? -1 : copies.bytes();
  }

  void end() {
    hasEnded = true;
  }

  @Override
  public boolean isPaused() {
    return copies.isEmpty() && handedOver == null && !isRowNew && !hasEnded;
  }

  @Override
  public @Nullable Str next() {
    if (!copies.isEmpty()) {
      return copies.take();
    }
    if (isRowNew) {
      throw new Fault("a row was pushed where the script waits for the rest of a text");
    }
    Str block = handedOver;
    handedOver = null;
    return block;
  }

  @Override
  public RowSource open(Sources sources) {
    return new Source(sources);
  }

  private final class Source extends TextSource {
    /** Whether the current record is the last row. */
    private boolean isRow;

    private @Nullable List<Str> names;

    /** How much text to have before a long record is looked for again, which keeps that linear. */
    private int awaited;

    Source(Sources sources) {
      super(new RecordReader(PushedInput.this, Sources.STANDARD_INPUT, sources.control), sources);
    }

    @Override
    public boolean isPlainText() {
      return false;
    }

    @Override
    public boolean next() throws IOException {
      if (isRowNew && copies.isEmpty()) {
        isRowNew = false;
        return take(Objects.requireNonNull(lastRow));
      }
      if (takesRecords && isPaused()) {
        return false;
      }
      try {
        isRow = false;
        reader.holds(awaited);
        awaited = 0;
        return super.next();
      } catch (RecordReader.Paused paused) {
        int unread = reader.limit - reader.position;
        if (awaited == 0 && unread > RecordReader.USUAL_CAPACITY) {
          awaited = Math.min(unread, RecordReader.MAX_RECORD_LENGTH / 2) * 2;
        }
        return false;
      }
    }

    /** False if the row is the header. */
    @SuppressWarnings("ReferenceEquality")
    private boolean take(JavaRow pushed) throws IOException {
      boolean isHeader = false;
      List<Str> own = pushed.names;
      Options options = layout.options;
      if (isAtHead && own == null && options.has(Option.HEADER)) {
        isHeader = options.columnNames == null && options.headerLine == null;
        own = isHeader ? pushed.texts() : null;
        if (!isHeader) {
          readHead();
        }
      }
      isAtHead = false;
      if (own != null && own != names && listener != null) {
        names = own;
        listener.named(Header.of(own));
      }
      isRow = true;
      return !isHeader;
    }

    @Override
    protected boolean beginText(boolean isTable) throws IOException {
      return !takesRecords && super.beginText(isTable);
    }

    @Override
    protected void beginFormat() throws IOException {
      if (!takesRecords) {
        super.beginFormat();
      }
    }

    @Override
    protected boolean readPlain() throws IOException {
      return takesRecords ? reader.takeBlock() : super.readPlain();
    }

    @Override
    protected boolean readLine(RecordReader from, RecordSeparator lineEnd) throws IOException {
      return takesRecords ? from.takeBlock() : super.readLine(from, lineEnd);
    }

    @Override
    protected boolean read(RecordReader from, RecordSeparator separator, TextRow into)
        throws IOException {
      if (!takesRecords) {
        return super.read(from, separator, into);
      }
      while (from.takeBlock()) {
        if (hasNames) {
          from.dropFinalReturn();
        }
        if (!isComment(from.record()) && format.accepts(from, into)) {
          return true;
        }
      }
      return false;
    }

    @Override
    public Row row() {
      return isRow ? Objects.requireNonNull(lastRow).asPushed() : super.row();
    }

    @Override
    public @Nullable Str text() {
      return isRow ? null : super.text();
    }

    @Override
    public boolean isPaused() {
      return PushedInput.this.isPaused();
    }

    @Override
    public void await() {
      awaitPush.run();
    }
  }
}
