package io.mrawk.format.json;

import io.mrawk.format.Format;
import io.mrawk.format.RecordReader;
import io.mrawk.format.RecordSeparator;
import io.mrawk.row.TextRow;
import io.mrawk.text.Bytes;
import io.mrawk.text.Str;
import java.io.IOException;

/** One JSON value on each line. */
public record JsonLines(boolean returnEndsLine) implements Format, RecordSeparator {
  /** No valid JSON holds this. Unrefused, such a file would pass for its first record. */
  private static final Str CR_ALONE = Str.of("}\r{");

  private static final JsonLines STREAMING = new JsonLines(true);

  @Override
  public RecordSeparator separator() {
    return this;
  }

  @Override
  public RecordSeparator streamingSeparator() {
    return STREAMING;
  }

  @Override
  public TextRow newRow() {
    return new JsonRow();
  }

  @Override
  public boolean isEvidentAnywhere() {
    return true;
  }

  @Override
  public boolean next(RecordReader reader) throws IOException {
    do {
      int found = reader.seekLineEnd(0, returnEndsLine);
      if (found < 0 && Bytes.indexOf(reader.buffer, reader.position, reader.limit, CR_ALONE) >= 0) {
        throw reader.loneReturns();
      }
      if (!(found < 0
          ? reader.takeRest()
          : reader.take(found, found, reader.afterLineEnd(found)))) {
        return false;
      }
      reader.lines++;
      if (accepts(reader)) {
        return true;
      }
    } while (reader.coversNext());
    return false;
  }

  /** Any line may have a byte order mark, since files that start with one get concatenated. */
  @Override
  public boolean accepts(RecordReader reader) {
    byte[] bytes = reader.buffer;
    reader.dropByteOrderMark();
    reader.dropFinalReturn();
    for (int at = reader.recordStart(); at < reader.recordEnd(); at++) {
      if (bytes[at] != ' ' && bytes[at] != '\t' && bytes[at] != '\r') {
        return true;
      }
    }
    return false;
  }
}
