package io.mrawk.format;

import io.mrawk.runtime.Control;
import io.mrawk.runtime.Fault;
import io.mrawk.runtime.compression.DetectedInput;
import io.mrawk.runtime.value.HeldBytes;
import io.mrawk.runtime.value.InputStr;
import io.mrawk.text.Bytes;
import io.mrawk.text.FileKind;
import io.mrawk.text.LimitException;
import io.mrawk.text.MemoryLimit;
import io.mrawk.text.Str;
import io.mrawk.text.Utf8;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads records as slices of its buffer. It never fills a buffer again, so a slice stays valid for
 * as long as a script holds it.
 */
public final class RecordReader implements HeldBytes.Part {
  public static final int MAX_RECORD_LENGTH = 1 << 30;

  private static final int MOST_LINES_LOOKED_UP = 10;
  private static final int FIRST_CAPACITY = 4 << 10;
  public static final int USUAL_CAPACITY = 128 << 10;

  /** The JDK reads through native memory of the same size. This much takes a chunk at once. */
  private static final int LONGEST_READ = 4 << 20;

  /** Unused bytes after the data, which let scanners read whole blocks. */
  public static final int PADDING = 64;

  /** Ends a search for a record that the host has not pushed all of. It can be started again. */
  public static final class Paused extends RuntimeException {
    private static final long serialVersionUID = 1;

    private Paused() {
      super(null, null, false, false);
    }
  }

  private InputStream source;

  /** What is read in place of the stream, if anything. */
  private @Nullable Blocks blocks;

  /** Whether the buffer is a host's block, after whose end nothing may be written. */
  private boolean isBorrowed;

  private final String name;
  private final Control control;

  public byte[] buffer = new byte[PADDING];

  /** The unread bytes lie from here to {@link #limit}. */
  public int position;

  public int limit;

  /** Lines read so far, kept only where a record may span several. */
  public long lines;

  /** The offset up to which threads have run the records, while this reader waits for them. */
  public long readByOthers;

  /** The whole file, if this reader has not started at its first line. */
  @Nullable FilePart wholeFile;

  private int linesLookedUp;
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

  public RecordReader(Blocks blocks, String name, Control control) {
    this(InputStream.nullInputStream(), name, control);
    this.blocks = blocks;
  }

  /** What messages call this input. */
  public String name() {
    return name;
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

  /** See {@link io.mrawk.row.RowSource#bytesDone}. */
  long bytesDone() {
    long text = Math.max(unreadOffset(), readByOthers);
    InputStream file = source instanceof ReadAhead ahead ? ahead.file : source;
    return file instanceof DetectedInput packed ? packed.storedLengthOf(text) : text;
  }

  /** The line on which the last record starts, if {@link #lines} counts that one; 0 if unknown. */
  private long lineOfRecord() throws IOException {
    // Counting takes a read of the file, which is too much for each of many bad records.
    FilePart file = wholeFile;
    if (file == null) {
      return lines;
    }
    return ++linesLookedUp <= MOST_LINES_LOOKED_UP ? file.lineAt(recordOffset()) : 0;
  }

  /** Moves to the next record; false if there is none. */
  public boolean next(RecordSeparator separator) throws IOException {
    return coversNext() && separator.next(this);
  }

  public boolean coversNext() {
    return unreadOffset() < stopOffset;
  }

  /** Whether the unread text starts so. It waits for no more than it needs to tell. */
  public boolean startsWith(Str text) throws IOException {
    for (int i = 0; i < text.length(); i++) {
      if (!holds(i + 1) || Byte.toUnsignedInt(buffer[position + i]) != text.at(i)) {
        return false;
      }
    }
    return true;
  }

  /** Whether the input has ended, so that what is in the buffer is all that is left. */
  public boolean isExhausted() {
    return exhausted;
  }

  /** A failure of the record that has just been taken, after which reading can go on. */
  public Fault badRecord(String kind, String problem) throws IOException {
    long line = lineOfRecord();
    return new Fault(
            "the "
                + kind
                + (line == 0 ? " in " : " at line " + line + " of ")
                + name
                + " "
                + problem)
        .ofRecord();
  }

  /** Says where in its file the stream starts, and where this reader's part of the file ends. */
  void cover(long start, long stop) {
    bufferOffset = start - position;
    stopOffset = stop;
  }

  /** Moves the end of this reader's part of the file. */
  void stopAt(long stop) {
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
  public @Nullable SharedText fileWith(int unread) throws IOException {
    return source instanceof FileInputStream file
            && waitingInFile() >= unread
            && file.getChannel().size() > 0
        ? new SharedText.OfFile(file.getChannel(), file.getChannel().size())
        : null;
  }

  /** Whether the input is the process's standard input, or a named one that is no plain file. */
  public boolean isStream() throws IOException {
    return source instanceof FileInputStream file
        ? FileDescriptor.in.equals(file.getFD())
        : source instanceof DetectedInput || source instanceof ReadAhead;
  }

  /** The window that the input is read through, if it has one. */
  public @Nullable ReadAhead window() {
    return source instanceof ReadAhead ahead ? ahead : null;
  }

  /** Has the rest of a stream that has no window read on another thread. */
  public void openWindow() {
    source = exhausted ? source : new ReadAhead(source, bufferOffset + limit);
  }

  /** Lets threads read the input from the next record on, and returns that record's offset. */
  public long positionIn(SharedText file) throws IOException {
    file.restore(buffer, position, limit);
    return file.position() - (limit - position);
  }

  /** Goes on at a later record of that file, since others have read so many lines up to there. */
  public void skipTo(SharedText file, long offset, long skippedLines) throws IOException {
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

  /**
   * At the start of a file, refuses one that is not text. A script that is not told to read a table
   * may know what to do with UTF-16.
   */
  void requireText(boolean isTable) throws IOException {
    // A first line that arrives by itself must not wait for more, unless it starts as a mark does.
    if (isAtStart() && holds(1)) {
      holds(buffer[position] < 0 ? 3 : 1);
      FileKind kind = FileKind.of(buffer, position, limit);
      if (kind != null && (isTable || !kind.isWideText())) {
        throw new Fault(kind.refusal(name));
      }
    }
  }

  /** After {@link #requireText}, passes over a byte order mark; false if there is none. */
  boolean skipByteOrderMark() {
    int length = isAtStart() ? Utf8.byteOrderMark(buffer, position, limit) : 0;
    position += length;
    return length > 0;
  }

  /** Takes a CR that ends the record as the start of its terminator. */
  public void dropFinalReturn() {
    if (recordEnd > recordStart && buffer[recordEnd - 1] == '\r') {
      terminatorStart = --recordEnd;
    }
  }

  public Fault loneReturns() {
    return new Fault("the lines of " + name + " end in CR alone; convert them with tr '\\r' '\\n'");
  }

  /** Leaves out a byte order mark that starts the record. */
  public void dropByteOrderMark() {
    recordStart += Utf8.byteOrderMark(buffer, recordStart, recordEnd);
  }

  public boolean isAtStart() {
    return unreadOffset() == 0;
  }

  public boolean take(int end, int terminator, int next) {
    recordStart = position;
    recordEnd = end;
    terminatorStart = terminator;
    position = next;
    return true;
  }

  /** Takes the host's next block as one record, whatever it holds; false if there is none. */
  public boolean takeBlock() throws IOException {
    return fill() && take(limit, limit, limit);
  }

  /** Takes what is left at the end of the input, if anything. */
  public boolean takeRest() {
    return position < limit && take(limit, limit, limit);
  }

  /** The index of the next such byte after {@code skip} unread ones, or -1 if input ends first. */
  public int seek(int value, int skip) throws IOException {
    int found = Bytes.indexOf(buffer, position + skip, limit, value);
    return found >= 0 ? found : seekInNewData(value);
  }

  /**
   * As {@link #seek}, for the end of a line. If CR ends lines too, the LF after one is in the
   * buffer when this returns.
   */
  public int seekLineEnd(int skip, boolean returnEndsLine) throws IOException {
    if (!returnEndsLine) {
      return seek('\n', skip);
    }
    int scanned = skip;
    do {
      int found = Bytes.indexOfLineEnd(buffer, position + scanned, limit);
      if (found >= 0) {
        int length = found - position;
        if (found + 1 == limit && buffer[found] == '\r') {
          fill();
        }
        return position + length;
      }
      scanned = limit - position;
    } while (fill());
    return -1;
  }

  /** The index after the line end that {@link #seekLineEnd} has found. */
  public int afterLineEnd(int found) {
    return buffer[found] == '\r' && found + 1 < limit && buffer[found + 1] == '\n'
        ? found + 2
        : found + 1;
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
  public boolean holds(int count) throws IOException {
    while (limit - position < count) {
      if (!fill()) {
        return false;
      }
    }
    return true;
  }

  /** Reads more for a search that starts over. A long record doubles, which keeps that linear. */
  public boolean fillForRescan() throws IOException {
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
    if (blocks != null) {
      return addBlock(blocks);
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
      moveToNewBuffer(0);
    }
    int count = source.read(buffer, limit, Math.min(buffer.length - PADDING - limit, LONGEST_READ));
    exhausted = count < 0;
    // A stopped run's commands are killed, and the script must not take that for their end.
    control.poll();
    limit += Math.max(count, 0);
    return !exhausted;
  }

  private boolean addBlock(Blocks from) throws IOException {
    Str block = from.next();
    if (block == null) {
      if (from.isPaused()) {
        throw new Paused();
      }
      exhausted = true;
    } else if (position == limit) {
      if (buffer != block.bytes) {
        MemoryLimit.claim(block.bytes.length);
        buffer = block.bytes;
      }
      isBorrowed = true;
      bufferOffset += limit - block.start;
      position = block.start;
      limit = block.end;
    } else {
      if (isBorrowed || block.length() > buffer.length - PADDING - limit) {
        moveToNewBuffer(block.length());
      }
      isBorrowed = false;
      System.arraycopy(block.bytes, block.start, buffer, limit, block.length());
      limit += block.length();
    }
    return !exhausted;
  }

  /** Goes on in a buffer that has room for the unread bytes, and for at least so many more. */
  private void moveToNewBuffer(int more) {
    long unread = (long) limit - position + more;
    if (unread >= MAX_RECORD_LENGTH) {
      throw new LimitException("a record of " + name + " is longer than the limit of 1 GB");
    }
    long usual = Math.min(Math.max(4L * limit, FIRST_CAPACITY), USUAL_CAPACITY);
    int capacity = (int) Math.min(Math.max(usual, 2 * unread), MAX_RECORD_LENGTH);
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
