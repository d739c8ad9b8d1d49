package io.mrawk.hadoop.shuffle.segment;

import io.mrawk.hadoop.shuffle.key.SortKey;
import java.io.IOException;

/** Steps through records. The ranges are of serialised text, and hold until the next step. */
public abstract class RecordCursor {
  public byte[] key = SortKey.NONE;
  public int keyAt;
  public int keyEnd;

  public byte[] value = SortKey.NONE;
  public int valueAt;
  public int valueEnd;

  /** Moves to the next record. Once that fails, it keeps failing. */
  public abstract boolean next() throws IOException;
}
