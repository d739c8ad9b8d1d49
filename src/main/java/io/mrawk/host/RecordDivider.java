package io.mrawk.host;

import io.mrawk.format.csv.Csv;
import io.mrawk.format.csv.CsvQuotes;
import io.mrawk.format.line.Fields;
import io.mrawk.row.PrintedRow;
import io.mrawk.runtime.value.Value;
import io.mrawk.text.BlockOutput;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.Bytes;
import io.mrawk.text.Str;
import java.io.IOException;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Divides a script's output into records for a sink, copying only one that spans two writes. The
 * sink's lock is held meanwhile, since the output of a command arrives on another thread.
 */
public final class RecordDivider extends BlockOutput {
  private static final Str NEWLINE = Str.of("\n");

  private final RecordSink sink;
  private final Supplier<Str> terminator;
  private final @Nullable Supplier<Str> csvDelimiter;
  private final boolean returnEndsLine;
  private final ByteBuilder unfinished = new ByteBuilder();

  /** Null unless the unfinished record is CSV. */
  private @Nullable CsvQuotes quotes;

  private boolean afterReturn;

  private RecordDivider(
      RecordSink sink,
      Supplier<Str> terminator,
      @Nullable Supplier<Str> csvDelimiter,
      boolean returnEndsLine) {
    this.sink = sink;
    this.terminator = terminator;
    this.csvDelimiter = csvDelimiter;
    this.returnEndsLine = returnEndsLine;
  }

  /** With {@code returnEndsLine}, CR and CRLF end a line as LF does, which is Streaming's rule. */
  public static RecordDivider atLines(RecordSink sink, boolean returnEndsLine) {
    return new RecordDivider(sink, () -> NEWLINE, null, returnEndsLine);
  }

  /** Ends a record at each newline outside the quotes of CSV. */
  public static RecordDivider atRows(RecordSink sink, Supplier<Str> delimiter) {
    return at(sink, () -> NEWLINE, delimiter);
  }

  /**
   * As {@link #atRows}, for a sink that takes fields: text that a script has joined by hand is
   * split.
   */
  public static RecordDivider splittingRows(RowSink sink, Supplier<Str> delimiter) {
    Fields fields = new Fields();
    return atRows(
        (bytes, from, to) -> {
          PrintedRow row = new PrintedRow();
          row.line = new Str(bytes, from, to);
          fields.split(
              row.line, new Csv(delimiter.get().isEmpty() ? Str.of(",") : delimiter.get()));
          for (int field = 1; field <= fields.count; field++) {
            row.add(Value.of(fields.value(field)));
          }
          sink.rows(List.of(row));
        },
        delimiter);
  }

  /** The separators are asked for at each write. An empty terminator makes that write a record. */
  public static RecordDivider at(
      RecordSink sink, Supplier<Str> terminator, @Nullable Supplier<Str> csvDelimiter) {
    return new RecordDivider(sink, terminator, csvDelimiter, false);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    int end = offset + length;
    synchronized (sink) {
      for (int at = offset; at < end; ) {
        int from = afterReturn && bytes[at] == '\n' ? at + 1 : at;
        int carriageReturn = returnEndsLine ? Bytes.indexOf(bytes, from, end, '\r') : -1;
        afterReturn = carriageReturn >= 0;
        divide(bytes, from, afterReturn ? carriageReturn : end, terminator.get());
        if (afterReturn) {
          deliver(0);
        }
        at = afterReturn ? carriageReturn + 1 : end;
      }
    }
  }

  private void divide(byte[] bytes, int from, int to, Str ending) throws IOException {
    boolean isPlain =
        ending.length() == 1 && (csvDelimiter == null || Bytes.indexOf(bytes, from, to, '"') < 0);
    for (int at = from; at < to; ) {
      int found =
          ending.isEmpty() ? -1 : Bytes.indexOf(bytes, at, to, ending.bytes[ending.end - 1]);
      int next = found < 0 ? to : found + 1;
      if (isPlain && found >= 0 && unfinished.length() == 0) {
        sink.record(bytes, at, found);
      } else {
        gather(bytes, at, next, ending);
      }
      at = next;
    }
  }

  private void gather(byte[] bytes, int from, int to, Str ending) throws IOException {
    unfinished.append(bytes, from, to);
    if (csvDelimiter != null) {
      quotes = quotes == null ? new CsvQuotes(csvDelimiter.get()) : quotes;
      quotes.pass(bytes, from, to);
    }
    if (ending.isEmpty() || (endsWith(ending) && (quotes == null || !quotes.isInside()))) {
      deliver(ending.length());
    }
  }

  private boolean endsWith(Str ending) {
    int from = unfinished.length() - ending.length();
    return from >= 0
        && Bytes.same(unfinished.array(), from, ending.bytes, ending.start, ending.length());
  }

  private void deliver(int terminatorLength) throws IOException {
    int length = unfinished.length() - terminatorLength;
    unfinished.setLength(0);
    quotes = null;
    sink.record(unfinished.array(), 0, length);
  }

  /** Passes on a last record that nothing has ended, and tells the sink that there are no more. */
  public void finish() throws IOException {
    if (unfinished.length() > 0) {
      deliver(endsWith(terminator.get()) ? terminator.get().length() : 0);
    }
    sink.finish();
  }
}
