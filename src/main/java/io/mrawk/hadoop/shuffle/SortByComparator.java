package io.mrawk.hadoop.shuffle;

import io.mrawk.hadoop.shuffle.key.KeyFields;
import io.mrawk.hadoop.shuffle.key.SortKeyEncoder;
import io.mrawk.hadoop.shuffle.segment.VarInt;
import io.mrawk.text.ByteBuilder;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * The order of {@code -sort-by}. It takes the options of Hadoop's key-field comparator, but reads
 * every number that awk prints, and takes a missing field for an empty one. An instance serves one
 * thread at a time.
 */
public final class SortByComparator<K, V> extends KeyFieldComparator<K, V> {
  private final ByteBuilder leftBytes = new ByteBuilder();
  private final ByteBuilder rightBytes = new ByteBuilder();

  /** Null if the options name no field, or are such as only Hadoop's class reads. */
  private @Nullable SortKeyEncoder encoder;

  @Override
  public void setConf(Configuration conf) {
    super.setConf(conf);
    KeyFields options = KeyFields.ofComparator(conf);
    encoder =
        options == null || options.fields().isEmpty() ? null : new SortKeyEncoder(options, true);
  }

  @Override
  public int compare(
      byte[] left, int leftAt, int leftLength, byte[] right, int rightAt, int rightLength) {
    if (encoder == null) {
      return super.compare(left, leftAt, leftLength, right, rightAt, rightLength);
    }
    leftBytes.setLength(0);
    rightBytes.setLength(0);
    encoder.encode(left, VarInt.skip(left, leftAt), leftAt + leftLength, leftBytes);
    encoder.encode(right, VarInt.skip(right, rightAt), rightAt + rightLength, rightBytes);
    return compareBytes(
        leftBytes.array(), 0, leftBytes.length(), rightBytes.array(), 0, rightBytes.length());
  }
}
