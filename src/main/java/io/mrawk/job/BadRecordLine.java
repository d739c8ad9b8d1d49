package io.mrawk.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrawk.run.Failure;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.FieldEscapes;
import java.util.List;

/**
 * A record that was set aside, as one line of three fields: its place, the cause, and the record.
 */
public final class BadRecordLine {
  private BadRecordLine() {}

  public static byte[] of(String place, Failure failure) {
    ByteBuilder line = new ByteBuilder();
    for (byte[] field :
        List.of(place.getBytes(UTF_8), failure.summary().getBytes(UTF_8), failure.record)) {
      FieldEscapes.escape(field, 0, field.length, line);
      line.append('\t');
    }
    line.array()[line.length() - 1] = '\n';
    return line.take(0).toByteArray();
  }

  /** The place of a record in an input that is read from its start. */
  public static String place(Failure failure) {
    String name = failure.inputName.equals("-") ? "standard input" : failure.inputName;
    return name + ", byte " + failure.inputOffset;
  }
}
