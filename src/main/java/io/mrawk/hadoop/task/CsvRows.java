package io.mrawk.hadoop.task;

import io.mrawk.text.ByteBuilder;
import java.io.IOException;

/** Joins printed lines again where a newline lies within a quoted CSV field. */
final class CsvRows implements LineSink {
  private static final byte[] NEWLINE = {'\n'};

  private final LineSink rows;
  private final CsvQuotes quotes = new CsvQuotes();
  private final ByteBuilder row = new ByteBuilder();

  CsvRows(LineSink rows) {
    this.rows = rows;
  }

  @Override
  public void line(byte[] bytes, int from, int to) throws IOException {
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
