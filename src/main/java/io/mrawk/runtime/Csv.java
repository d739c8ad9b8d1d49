package io.mrawk.runtime;

import io.mrawk.text.ByteBuilder;
import io.mrawk.text.Bytes;
import io.mrawk.text.Str;

/** Splits and quotes comma-separated fields. {@link CsvSeparator} finds the records. */
public final class Csv implements FieldSplitter {
  public static final Csv SPLITTER = new Csv();

  private static final ByteSplitter COMMAS = new ByteSplitter(',');

  private Csv() {}

  @Override
  public void split(Fields fields, int wanted) {
    if (fields.count > 0 || Bytes.indexOf(fields.bytes, fields.start, fields.end, '"') < 0) {
      COMMAS.split(fields, wanted);
      return;
    }
    // Fields lose their quotes, so they cannot be slices of the record.
    byte[] bytes = fields.bytes;
    int end = fields.end;
    ByteBuilder plain = new ByteBuilder(end - fields.start);
    for (int at = fields.start; at <= end; at++) {
      int from = plain.length();
      at =
          at < end && bytes[at] == '"'
              ? unquote(bytes, at + 1, end, plain)
              : copy(bytes, at, end, plain);
      fields.add(from, plain.length());
      plain.append(',');
    }
    fields.bytes = plain.array();
    fields.start = 0;
    fields.end = plain.length() - 1;
    fields.complete = true;
  }

  /** Copies a field and returns the index of the comma or end that follows it. */
  private static int copy(byte[] bytes, int from, int end, ByteBuilder plain) {
    int comma = Bytes.indexOf(bytes, from, end, ',');
    int to = comma < 0 ? end : comma;
    plain.append(bytes, from, to);
    return to;
  }

  private static int unquote(byte[] bytes, int from, int end, ByteBuilder plain) {
    int at = from;
    for (int quote; (quote = Bytes.indexOf(bytes, at, end, '"')) >= 0; ) {
      plain.append(bytes, at, quote);
      if (quote + 1 == end || bytes[quote + 1] == ',') {
        return quote + 1;
      }
      plain.append('"');
      at = bytes[quote + 1] == '"' ? quote + 2 : quote + 1;
    }
    plain.append(bytes, at, end);
    return end;
  }

  /** Quotes what {@code out} holds from {@code mark} on, if a reader would otherwise misread it. */
  public static void quote(ByteBuilder out, int mark, Str separator, boolean alone) {
    if (alone && out.length() == mark) {
      // A blank line would read back as no field at all.
      out.appendAscii("\"\"");
      return;
    }
    byte[] bytes = out.array();
    boolean needed =
        !separator.isEmpty() && Bytes.indexOf(bytes, mark, out.length(), separator) >= 0;
    for (int at = mark; at < out.length() && !needed; at++) {
      needed = bytes[at] == '"' || bytes[at] == '\n' || bytes[at] == '\r';
    }
    if (needed) {
      Str field = out.take(mark);
      out.append('"');
      for (int at = 0; at < field.length(); at++) {
        out.repeat(field.at(at), field.at(at) == '"' ? 2 : 1);
      }
      out.append('"');
    }
  }
}
