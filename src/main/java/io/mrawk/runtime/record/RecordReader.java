package io.mrawk.runtime.record;

import io.mrawk.runtime.Control;
import io.mrawk.runtime.Fault;
import io.mrawk.runtime.value.HeldBytes;
import io.mrawk.runtime.value.InputStr;
import io.mrawk.text.Bytes;
import io.mrawk.text.FileKind;
import io.mrawk.text.LimitException;
import io.mrawk.text.MemoryLimit;
import io.mrawk.text.Str;
import io.mrawk.text.Utf8;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import org.jspecify.annotations.Nullable;

/**
 * Reads records as slices of its buffer. It never fills a buffer again, so a slice stays valid for
 * as long as a script holds it.
 */
public final class RecordReader implements HeldBytes.Part {
  public static final int MAX_RECORD_LENGTH = 1 << 30;

  private static final int FIRST_CAPACITY = 4 << 10;
  static final int USUAL_CAPACITY = 128 << 10;

  /** The JDK reads through native memory of the same size. This much takes a chunk at once. */
  private static final int LONGEST_READ = 4 << 20;

  /** Unused bytes after the data, which let scanners read whole blocks. */
  static final int PADDING = 64;

  private InputStream source;
  private final String name;
  private final Control control;

  public byte[] buffer = new byte[PADDING];

  /** The unread bytes lie from here to {@link #limit}. */
  int position;

  int limit;

  /** Lines read so far, kept only where a record may span several. */
  long lines;

  private int recordStart;
  private int recordEnd;
  private int terminatorStart;
  private long bufferOffset;

  /** No record that starts at this offset or later is this reader's. */
  private long stopOffset = Long.MAX_VALUE;

  private boolean exhausted;

  public RecordReader(InputStream source, String name, Control control) {
    this.source = source;
    this.name = name;
    this.control = control;
  }

  /** What messages call this input. */
  public String name() {
    return name;
  }

  public byte[] bytes() {
    return buffer;
  }

  public int recordStart() {
    return recordStart;
  }

  public int recordEnd() {
    return recordEnd;
  }

  public InputStr record() {
    return new InputStr(buffer, recordStart, recordEnd);
  }

  /** The text that ended the record. */
  public Str terminator() {
    return new Str(buffer, terminatorStart, position);
  }

  /** Where the last record starts in the input, in bytes. */
  public long recordOffset() {
    return bufferOffset + recordStart;
  }

  /** Where the next record starts in the input. */
  public long unreadOffset() {
    return bufferOffset + position;
  }

  /** How many lines have been read, where a record may span several. */
  public long lines() {
    return lines;
  }

  /** The line on which the last record starts, if {@link #lines} counts that one and no later. */
  long lineOfRecord() throws IOException {
    return source instanceof PartOfFile part ? part.lines.lineAt(recordOffset()) : lines;
  }

  /** Moves to the next record; false if there is none. */
  public boolean next(RecordSeparator separator) throws IOException {
    return coversNext() && separator.next(this);
  }

  boolean coversNext() {
    return unreadOffset() < stopOffset;
  }

  /** Says where in its file the stream starts, and where this reader's part of the file ends. */
  void cover(long start, long stop) {
    bufferOffset = start - position;
    stopOffset = stop;
  }

  /** How many bytes are left to read, up to 2 GB, if the input is a file or a pipe. Otherwise 0. */
  public long waitingInFile() {
    try {
      return source instanceof FileInputStream file
          ? limit - position + (long) file.available()
          : 0;
    } catch (IOException e) {
      // What is wrong with a stream is for its first read to say.
      return 0;
    }
  }

  /** The file that is being read, if it is no pipe and has this many bytes left. */
  public @Nullable FileChannel fileWith(int unread) throws IOException {
    return source instanceof FileInputStream file
            && waitingInFile() >= unread
            && file.getChannel().size() > 0
        ? file.getChannel()
        : null;
  }

  /** Where the next record starts in the file from {@link #fileWith}. */
  public long positionIn(FileChannel file) throws IOException {
    return file.position() - (limit - position);
  }

  /** Goes on at a later record of that file, since others have read so many lines up to there. */
  public void skipTo(FileChannel file, long offset, long skippedLines) throws IOException {
    bufferOffset += offset - file.position();
    position = limit;
    lines += skippedLines;
    file.position(offset);
  }

  /** Has the rest of the input read on another thread. */
  public void readAhead() {
    source = source instanceof ReadAhead ? source : new ReadAhead(source);
  }

  @Override
  public void addTo(HeldBytes held) {
    held.addValue(buffer);
    held.addValue(source);
  }

  public void close() throws IOException {
    source.close();
  }

  /** At the start of a table's text, drops a byte order mark and refuses what is no such text. */
  public void beginTable() throws IOException {
    if (isAtStart() && holds(1)) {
      checkStart();
    }
  }

  private void checkStart() throws IOException {
    // A first line that arrives by itself must not wait for more, unless it starts as a mark does.
    if (buffer[position] < 0 && holds(3)) {
      position += Utf8.byteOrderMark(buffer, position, limit);
    }
    FileKind kind = FileKind.of(buffer, position, limit);
    if (kind != null) {
      throw new Fault(kind.refusal(name));
    }
  }

  /** Takes a CR that ends the record as the start of its terminator. */
  public void dropFinalReturn() {
    if (recordEnd > recordStart && buffer[recordEnd - 1] == '\r') {
      terminatorStart = --recordEnd;
    }
  }

  Fault loneReturns() {
    return new Fault("the lines of " + name + " end in CR alone; convert them with tr '\\r' '\\n'");
  }

  /** Leaves out a byte order mark that starts the record. */
  public void dropByteOrderMark() {
    recordStart += Utf8.byteOrderMark(buffer, recordStart, recordEnd);
  }

  boolean isAtStart() {
    return unreadOffset() == 0;
  }

  boolean take(int end, int terminator, int next) {
    recordStart = position;
    recordEnd = end;
    terminatorStart = terminator;
    position = next;
    return true;
  }

  /** Takes a record that did not come from the stream; false if there is none. */
  public boolean takeWhole(@Nullable Str record) {
    if (record == null) {
      return false;
    }
    if (buffer != record.bytes) {
      MemoryLimit.claim(record.bytes.length);
      buffer = record.bytes;
    }
    bufferOffset += limit - record.start;
    position = record.start;
    limit = record.end;
    return take(limit, limit, limit);
  }

  /** Takes what is left at the end of the input, if anything. */
  boolean takeRest() {
    return position < limit && take(limit, limit, limit);
  }

  /** The index of the next such byte after {@code skip} unread ones, or -1 if input ends first. */
  int seek(int value, int skip) throws IOException {
    int found = Bytes.indexOf(buffer, position + skip, limit, value);
    return found >= 0 ? found : seekInNewData(value);
  }

  private int seekInNewData(int value) throws IOException {
    for (int scanned = limit - position; fill(); scanned = limit - position) {
      int found = Bytes.indexOf(buffer, position + scanned, limit, value);
      if (found >= 0) {
        return found;
      }
    }
    return -1;
  }

  /** Reads until there are {@code count} unread bytes; false if the input ends first. */
  boolean holds(int count) throws IOException {
    while (limit - position < count) {
      if (!fill()) {
        return false;
      }
    }
    return true;
  }

  /** Reads more for a search that starts over. A long record doubles, which keeps that linear. */
  boolean fillForRescan() throws IOException {
    if (exhausted) {
      return false;
    }
    int unread = limit - position;
    holds(unread < USUAL_CAPACITY || unread >= MAX_RECORD_LENGTH / 2 ? unread + 1 : 2 * unread);
    return true;
  }

  private boolean fill() throws IOException {
    control.poll();
    if (exhausted) {
      return false;
    }
    if (source instanceof ReadAhead ahead && limit - position <= ReadAhead.HEADROOM) {
      ReadAhead.Block block = ahead.takeBlock();
      if (block != null) {
        MemoryLimit.claim(block.bytes.length);
        moveTo(block.bytes, ReadAhead.HEADROOM - (limit - position));
        limit = block.end;
        return true;
      }
    }
    if (limit == buffer.length - PADDING) {
      moveToNewBuffer();
    }
    int count = source.read(buffer, limit, Math.min(buffer.length - PADDING - limit, LONGEST_READ));
    exhausted = count < 0;
    // A stopped run's commands are killed, and the script must not take that for their end.
    control.poll();
    limit += Math.max(count, 0);
    return !exhausted;
  }

  private void moveToNewBuffer() {
    int unread = limit - position;
    if (unread >= MAX_RECORD_LENGTH) {
      throw new LimitException("a record of " + name + " is longer than the limit of 1 GB");
    }
    long usual = Math.min(Math.max(4L * limit, FIRST_CAPACITY), USUAL_CAPACITY);
    int capacity = (int) Math.min(Math.max(usual, 2L * unread), MAX_RECORD_LENGTH);
    MemoryLimit.claim(capacity);
    moveTo(new byte[capacity + PADDING], 0);
  }

  /** Copies the unread bytes to an index of another buffer, and goes on there. */
  private void moveTo(byte[] fresh, int at) {
    int shift = position - at;
    System.arraycopy(buffer, position, fresh, at, limit - position);
    buffer = fresh;
    bufferOffset += shift;
    recordStart -= shift;
    position -= shift;
    limit -= shift;
  }
}
