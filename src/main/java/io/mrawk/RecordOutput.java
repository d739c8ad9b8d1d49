package io.mrawk;

import io.mrawk.eval.Interpreter;
import io.mrawk.runtime.ExactText;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.Str;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Divides output into records at ORS. It is written after each statement, so ORS is current. */
final class RecordOutput extends OutputStream {
  private final Consumer<String> listener;
  private final boolean csv;
  private final ByteBuilder pending = new ByteBuilder();
  private @Nullable Interpreter interpreter;
  private boolean quoted;

  RecordOutput(Consumer<String> listener, boolean csv) {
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
  public void write(int value) {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    Str separator = Objects.requireNonNull(interpreter).outputRecordSeparator();
    if (separator.isEmpty()) {
      pending.append(bytes, offset, offset + length);
      finish();
      return;
    }
    for (int at = offset; at < offset + length; at++) {
      pending.append(bytes, at, at + 1);
      quoted ^= csv && bytes[at] == '"';
      if (!quoted && endsWith(separator)) {
        deliver(pending.length() - separator.length());
      }
    }
  }

  private boolean endsWith(Str separator) {
    int from = pending.length() - separator.length();
    return from >= 0
        && Arrays.equals(
            pending.array(),
            from,
            pending.length(),
            separator.bytes,
            separator.start,
            separator.end);
  }

  /** Delivers what no separator has ended. */
  void finish() {
    if (pending.length() > 0) {
      deliver(pending.length());
    }
  }

  private void deliver(int length) {
    String record = ExactText.decode(new Str(pending.array(), 0, length));
    pending.setLength(0);
    listener.accept(record);
  }
}
