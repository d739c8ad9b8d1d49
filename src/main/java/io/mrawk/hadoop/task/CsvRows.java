package io.mrawk.hadoop.task;

import io.mrawk.runtime.record.CsvQuotes;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.Bytes;
import io.mrawk.text.Str;
import java.io.IOException;
import java.util.function.Supplier;

/** Joins printed lines again where a newline lies within a quoted CSV field. */
final class CsvRows implements LineSink {
  private static final byte[] NEWLINE = {'\n'};

  private final LineSink rows;
  private final Supplier<Str> delimiter;
  private final ByteBuilder row = new ByteBuilder();

  private CsvQuotes quotes = new CsvQuotes(Str.EMPTY);

  CsvRows(LineSink rows, Supplier<Str> delimiter) {
    this.rows = rows;
    this.delimiter = delimiter;
  }

  @Override
  public void line(byte[] bytes, int from, int to) throws IOException {
    if (!quotes.isInside()) {
      if (Bytes.indexOf(bytes, from, to, '"') < 0) {
        rows.line(bytes, from, to);
        return;
      }
      quotes = new CsvQuotes(delimiter.get());
    }
    quotes.pass(bytes, from, to);
    quotes.pass(NEWLINE, 0, 1);
    row.append(bytes, from, to);
    if (quotes.isInside()) {
      row.append('\n');
    } else {
      rows.line(row.array(), 0, row.length());
      row.setLength(0);
    }
  }

  @Override
  public void finish() throws IOException {
    if (row.length() > 0) {
      rows.line(row.array(), 0, row.length() - 1);
    }
    rows.finish();
  }
}
