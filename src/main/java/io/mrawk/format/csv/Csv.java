package io.mrawk.format.csv;

import io.mrawk.format.Format;
import io.mrawk.format.RecordReader;
import io.mrawk.format.RecordSeparator;
import io.mrawk.format.line.ByteSplitter;
import io.mrawk.format.line.FieldSplitter;
import io.mrawk.format.line.Fields;
import io.mrawk.row.TextRow;
import io.mrawk.runtime.Fault;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.Bytes;
import io.mrawk.text.Str;
import org.jspecify.annotations.Nullable;

/** Comma-separated values, with any delimiter. */
public final class Csv implements Format, FieldSplitter {
  private final Str delimiter;

  /** Splits a record that has no quote, if the delimiter is one byte. */
  private final @Nullable ByteSplitter unquoted;

  private final RecordSeparator atNewline;
  private final RecordSeparator atLineEnd;

  /** The delimiter must not be empty. */
  public Csv(Str delimiter) {
    this.delimiter = delimiter;
    unquoted = delimiter.length() == 1 ? new ByteSplitter(delimiter.at(0)) : null;
    atNewline = new CsvSeparator(new CsvQuotes(delimiter, false), false);
    atLineEnd = new CsvSeparator(new CsvQuotes(delimiter, true), true);
  }

  @Override
  public RecordSeparator separator() {
    return atNewline;
  }

  @Override
  public RecordSeparator streamingSeparator() {
    return atLineEnd;
  }

  @Override
  public TextRow newRow() {
    return new Fields(this, null);
  }

  /** A host that divides a file into lines leaves its mark and CRs, and may cut a row in two. */
  @Override
  public boolean accepts(RecordReader reader) {
    reader.dropByteOrderMark();
    reader.dropFinalReturn();
    CsvQuotes quotes = new CsvQuotes(delimiter, false);
    quotes.pass(reader.buffer, reader.recordStart(), reader.recordEnd());
    if (quotes.isInside()) {
      throw new Fault(
              "a quote in a pushed CSV record is never closed;"
                  + " if a field may hold a newline, push the text after startOnText()")
          .ofRecord();
    }
    return true;
  }

  @Override
  public Str delimiter() {
    return delimiter;
  }

  @Override
  public void split(Fields fields, int wanted) {
    if (unquoted != null
        && (fields.count > 0 || Bytes.indexOf(fields.bytes, fields.start, fields.end, '"') < 0)) {
      unquoted.split(fields, wanted);
      return;
    }
    // Fields lose their quotes, so they cannot be slices of the record.
    byte[] bytes = fields.bytes;
    int end = fields.end;
    ByteBuilder plain = new ByteBuilder(end - fields.start);
    for (int at = fields.start; at <= end; at += delimiter.length()) {
      int from = plain.length();
      at =
          at < end && bytes[at] == '"'
              ? unquote(bytes, at + 1, end, plain)
              : copy(bytes, at, end, plain);
      fields.add(from, plain.length());
      plain.append(delimiter);
    }
    fields.useFieldBytes(plain.array());
    fields.complete = true;
  }

  /** Whether a delimiter starts at {@code at}, and ends by {@code end}. */
  private boolean isDelimiterAt(byte[] bytes, int at, int end) {
    return end - at >= delimiter.length()
        && Bytes.same(bytes, at, delimiter.bytes, delimiter.start, delimiter.length());
  }

  /** Copies a field and returns the index of the delimiter or end that follows it. */
  private int copy(byte[] bytes, int from, int end, ByteBuilder plain) {
    int found =
        unquoted != null
            ? Bytes.indexOf(bytes, from, end, delimiter.at(0))
            : Bytes.indexOf(bytes, from, end, delimiter);
    int to = found < 0 ? end : found;
    plain.append(bytes, from, to);
    return to;
  }

  private int unquote(byte[] bytes, int from, int end, ByteBuilder plain) {
    int at = from;
    for (int quote; (quote = Bytes.indexOf(bytes, at, end, '"')) >= 0; ) {
      plain.append(bytes, at, quote);
      if (quote + 1 == end || isDelimiterAt(bytes, quote + 1, end)) {
        return quote + 1;
      }
      plain.append('"');
      at = bytes[quote + 1] == '"' ? quote + 2 : quote + 1;
    }
    plain.append(bytes, at, end);
    return end;
  }

  /** Quotes only what a reader would otherwise misread. */
  @Override
  public void quote(ByteBuilder out, int mark, Str separator, boolean alone) {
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
