package io.mrawk.hadoop.shuffle;

import java.io.IOException;

/** Steps through records. The ranges are of serialised text, and hold until the next step. */
abstract class RecordCursor {
  byte[] key = SortKey.NONE;
  int keyAt;
  int keyEnd;

  byte[] value = SortKey.NONE;
  int valueAt;
  int valueEnd;

  /** Moves to the next record. Once that fails, it keeps failing. */
  abstract boolean next() throws IOException;
}
