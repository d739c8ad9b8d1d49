package io.mrawk;

import io.mrawk.eval.Interpreter;
import io.mrawk.runtime.record.CsvQuotes;
import io.mrawk.runtime.stream.BlockOutput;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.Bytes;
import io.mrawk.text.Str;
import java.io.OutputStream;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Divides output into records at ORS. It is written after each statement, so ORS is current. */
final class RecordOutput extends BlockOutput {
  private final Consumer<Str> listener;
  private final boolean csv;
  private final ByteBuilder pending = new ByteBuilder();
  private @Nullable Interpreter interpreter;

  /** Null unless the pending record is CSV and has begun. */
  private @Nullable CsvQuotes quotes;

  RecordOutput(Consumer<Str> listener, boolean csv) {
    this.listener = listener;
    this.csv = csv;
  }

  void follow(Interpreter run) {
    interpreter = run;
  }

  /** Spares a caller that may never need this class from loading it to be verified. */
  OutputStream stream() {
    return this;
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    Str separator = Objects.requireNonNull(interpreter).outputRecordSeparator();
    int end = offset + length;
    for (int at = offset; at < end; ) {
      int found =
          separator.isEmpty()
              ? -1
              : Bytes.indexOf(bytes, at, end, separator.bytes[separator.end - 1]);
      int next = found < 0 ? end : found + 1;
      pending.append(bytes, at, next);
      boolean quoted = csv && endsInQuotes(bytes, at, next);
      at = next;
      if (separator.isEmpty() || (!quoted && endsWith(separator))) {
        deliver(pending.length() - separator.length());
      }
    }
  }

  private boolean endsInQuotes(byte[] bytes, int from, int to) {
    if (quotes == null) {
      quotes = new CsvQuotes(Objects.requireNonNull(interpreter).outputFieldSeparator());
    }
    quotes.pass(bytes, from, to);
    return quotes.isInside();
  }

  private boolean endsWith(Str separator) {
    int from = pending.length() - separator.length();
    return from >= 0
        && Bytes.same(pending.array(), from, separator.bytes, separator.start, separator.length());
  }

  /** Delivers what no separator has ended. */
  void finish() {
    if (pending.length() > 0) {
      deliver(pending.length());
    }
  }

  private void deliver(int length) {
    pending.setLength(0);
    quotes = null;
    listener.accept(new Str(pending.array(), 0, length));
  }
}
