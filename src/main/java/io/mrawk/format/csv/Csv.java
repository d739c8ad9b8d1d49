package io.mrawk.format.csv;

import io.mrawk.format.Format;
import io.mrawk.format.Layout;
import io.mrawk.format.RecordReader;
import io.mrawk.format.RecordSeparator;
import io.mrawk.format.line.ByteSplitter;
import io.mrawk.format.line.FieldSplitter;
import io.mrawk.format.line.Fields;
import io.mrawk.format.line.TableFields;
import io.mrawk.row.Columns;
import io.mrawk.row.Row;
import io.mrawk.row.TextRow;
import io.mrawk.runtime.Fault;
import io.mrawk.runtime.Option;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.Bytes;
import io.mrawk.text.Numbers;
import io.mrawk.text.Str;
import io.mrawk.text.Utf8;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Comma-separated values, with any delimiter. */
public final class Csv implements Format, FieldSplitter {
  /** Excel reads a first line such as {@code sep=;} as the file's delimiter. */
  private static final Str DELIMITER_LINE = Str.of("sep=");

  private static final String ESCAPE_LETTERS = "nrt";
  private static final String ESCAPED = "\n\r\t";

  final boolean hasEscapes;
  private final boolean skipsSpaces;
  private final Str delimiter;

  /** Splits a record that has no quote, if the delimiter is one byte. */
  private final @Nullable ByteSplitter unquoted;

  private final CsvScanner atNewline;
  private final CsvScanner atLineEnd;

  /** Plain CSV, as gawk reads it. The delimiter must not be empty. */
  public Csv(Str delimiter) {
    this(delimiter, false, false, false);
  }

  public Csv(Layout layout) {
    this(
        layout.delimiter,
        layout.options.has(Option.BACKSLASH_ESCAPES),
        layout.skipsSpaces,
        layout.header != null);
  }

  private Csv(Str delimiter, boolean hasEscapes, boolean skipsSpaces, boolean isStrict) {
    this.delimiter = delimiter;
    this.hasEscapes = hasEscapes;
    this.skipsSpaces = skipsSpaces;
    unquoted = delimiter.length() == 1 && isPlain() ? new ByteSplitter(delimiter.at(0)) : null;
    atNewline = new CsvScanner(this, false, isStrict);
    atLineEnd = new CsvScanner(this, true, isStrict);
  }

  /** Whether a field without quotes is just the text between two delimiters. */
  boolean isPlain() {
    return !hasEscapes && !skipsSpaces;
  }

  @Override
  public boolean readsPlainCsv(Str other) {
    return isPlain() && delimiter.equals(other);
  }

  @Override
  public RecordSeparator separator() {
    return atNewline;
  }

  @Override
  public RecordSeparator lineSeparator(boolean returnEndsLine) {
    return returnEndsLine ? atLineEnd : atNewline;
  }

  @Override
  public TextRow newRow(Layout layout) {
    if (layout.options.has(Option.HEADER)) {
      return new TableFields(this, null, false);
    }
    TextRow row = new Fields(this, null);
    row.columns = new NoHeader();
    return row;
  }

  /** To awk a name is the number 0, so it would select the whole record. */
  private static final class NoHeader extends Columns {
    @Override
    public int find(Str name, boolean isLiteral, Row row) {
      if (!name.isEmpty()
          && !Numbers.isNumeric(Numbers.parseWhole(name.bytes, name.start, name.end))) {
        throw new Fault(
            "$\"" + name + "\" names a column, but this input has no header; add --header");
      }
      return UNNAMED;
    }
  }

  @Override
  public void begin(RecordReader reader, Layout layout) throws IOException {
    if (layout.options.has(Option.HEADER) && reader.startsWith(DELIMITER_LINE)) {
      int end = reader.seekLineEnd(0, true);
      Str stated =
          new Str(
              reader.buffer,
              reader.position + DELIMITER_LINE.length(),
              end < 0 ? reader.limit : end);
      if (!stated.isEmpty()
          && Utf8.width(stated.bytes, stated.start, stated.end) == stated.length()) {
        layout.delimiter = stated.copy();
        new RecordSeparator.AtLineEnd(true).next(reader);
      }
    }
  }

  /** A host that divides a file into lines leaves its mark and CRs, and may cut a row in two. */
  @Override
  public boolean accepts(RecordReader reader, TextRow row) {
    reader.dropByteOrderMark();
    reader.dropFinalReturn();
    if (atNewline.isBroken(reader.buffer, reader.recordStart(), reader.recordEnd(), (Fields) row)) {
      throw new Fault(
              "a quote in a pushed CSV record is never closed, or has text after it;"
                  + " if a field may hold a newline, push the text after startOnText()")
          .ofRecord();
    }
    return Format.super.accepts(reader, row);
  }

  @Override
  public Str delimiter() {
    return delimiter;
  }

  @Override
  public void split(Fields fields, int wanted) {
    byte[] bytes = fields.bytes;
    int end = fields.end;
    if (fields.isScanned() && fields.count > 0) {
      undoubleQuotes(fields);
      return;
    }
    if (unquoted != null
        && !fields.isScanned()
        && (fields.count > 0 || Bytes.indexOf(bytes, fields.start, end, '"') < 0)) {
      unquoted.split(fields, wanted);
      return;
    }
    // Fields lose their quotes, so they cannot be slices of the record.
    ByteBuilder plain = new ByteBuilder(end - fields.start);
    for (int at = fields.start; at <= end; at += delimiter.length()) {
      int from = plain.length();
      at = afterSpaces(bytes, at, end);
      at =
          at < end && bytes[at] == '"'
              ? unquote(bytes, at + 1, end, plain)
              : copy(bytes, at, end, plain);
      fields.add(from, plain.length());
    }
    fields.useFieldBytes(plain.array());
    fields.complete = true;
  }

  /**
   * Completes a row whose bounds the scanner has found, and whose next field has a doubled quote.
   * The fields become slices of a copy of the text, in which each such field is closed up.
   */
  private static void undoubleQuotes(Fields fields) {
    int first = fields.count + 1;
    byte[] copy = fields.copyScanned();
    for (int field = first; field <= fields.count; field++) {
      int start = fields.start(field);
      int end = fields.end(field);
      int kept = copy[start - 1] == '"' ? Bytes.indexOf(copy, start, end, '"') : -1;
      if (kept >= 0) {
        for (int at = kept; at < end; at += copy[at] == '"' ? 2 : 1) {
          copy[kept++] = copy[at];
        }
        fields.setEnd(field, kept);
      }
    }
  }

  /** The index at which a field's value starts. */
  int afterSpaces(byte[] bytes, int from, int end) {
    int at = from;
    while (skipsSpaces && at < end && bytes[at] == ' ') {
      at++;
    }
    return at;
  }

  /** Whether a delimiter starts at {@code at}, which lies before {@code end}, and ends by then. */
  boolean isDelimiterAt(byte[] bytes, int at, int end) {
    return bytes[at] == delimiter.bytes[delimiter.start]
        && end - at >= delimiter.length()
        && Bytes.same(bytes, at, delimiter.bytes, delimiter.start, delimiter.length());
  }

  private boolean endsField(byte[] bytes, int at, int end) {
    return at == end || isDelimiterAt(bytes, at, end);
  }

  /** Copies a field and returns the index of the delimiter or end that follows it. */
  private int copy(byte[] bytes, int from, int end, ByteBuilder plain) {
    int found = unquoted == null ? from : Bytes.indexOf(bytes, from, end, delimiter.at(0));
    int at = found < 0 ? end : found;
    plain.append(bytes, from, at);
    while (!endsField(bytes, at, end)) {
      at = copyCharacter(bytes, at, end, plain);
    }
    return at;
  }

  /** As in gawk, a quote that is neither doubled nor the field's last is kept. */
  private int unquote(byte[] bytes, int from, int end, ByteBuilder plain) {
    for (int at = from; at < end; ) {
      int quote = hasEscapes ? at : Bytes.indexOf(bytes, at, end, '"');
      plain.append(bytes, at, quote < 0 ? end : quote);
      if (quote < 0) {
        break;
      } else if (bytes[quote] != '"') {
        at = copyCharacter(bytes, quote, end, plain);
      } else if (endsField(bytes, quote + 1, end)) {
        return quote + 1;
      } else {
        plain.append('"');
        at = bytes[quote + 1] == '"' ? quote + 2 : quote + 1;
      }
    }
    return end;
  }

  /**
   * An escape that stands for nothing, such as the {@code \\N} of a database's null, stays as it
   * is.
   */
  private int copyCharacter(byte[] bytes, int at, int end, ByteBuilder plain) {
    int next = hasEscapes && bytes[at] == '\\' && at + 1 < end ? bytes[at + 1] : 'N';
    int letter = ESCAPE_LETTERS.indexOf(next);
    if (letter < 0 && Character.isLetterOrDigit(next)) {
      plain.append(bytes[at]);
      return at + 1;
    }
    plain.append(letter < 0 ? next : ESCAPED.charAt(letter));
    return at + 2;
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
