package io.mrawk.runtime.record;

import io.mrawk.runtime.Fault;
import io.mrawk.text.Bytes;
import io.mrawk.text.Str;
import java.io.IOException;

/** One JSON value on each line. Its parts have names, so there are no numbered fields. */
public enum JsonLines implements Format, RecordSeparator, FieldSplitter {
  FORMAT;

  /** No valid JSON holds this. Unrefused, such a file would pass for its first record. */
  private static final Str CR_ALONE = Str.of("}\r{");

  @Override
  public RecordSeparator newSeparator() {
    return this;
  }

  @Override
  public boolean isJson() {
    return true;
  }

  @Override
  public boolean isEvidentAnywhere() {
    return true;
  }

  @Override
  public boolean next(RecordReader reader) throws IOException {
    reader.beginTable();
    do {
      int found = reader.seek('\n', 0);
      if (found < 0 && Bytes.indexOf(reader.buffer, reader.position, reader.limit, CR_ALONE) >= 0) {
        throw reader.loneReturns();
      }
      if (!(found < 0 ? reader.takeRest() : reader.take(found, found, found + 1))) {
        return false;
      }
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

  @Override
  public void split(Fields fields, int wanted) {
    throw new Fault(
        "under --jsonl a record has no NF or numbered fields; name a value, as in $\"user\","
            + " or split a line of text with split($0, parts)");
  }
}
