package io.mrawk.hadoop.shuffle;

import io.mrawk.hadoop.shuffle.key.KeyFields;
import io.mrawk.hadoop.shuffle.key.SortKey;
import io.mrawk.hadoop.shuffle.key.SortKeyEncoder;
import io.mrawk.hadoop.shuffle.segment.VarInt;
import io.mrawk.text.ByteBuilder;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.lib.partition.KeyFieldBasedComparator;
import org.jspecify.annotations.Nullable;

/**
 * A job's key order. Keys compare by their sort bytes wherever that gives the comparator's answer,
 * and the comparator itself decides the rest. Like a comparator, it serves one thread at a time.
 */
final class KeyOrder {
  private final RawComparator<?> comparator;

  /** Whether a key is its own sort bytes. */
  final boolean plain;

  private final @Nullable SortKeyEncoder encoder;

  KeyOrder(JobConf job) {
    comparator = job.getOutputKeyComparator();
    boolean isSortBy = comparator instanceof SortByComparator;
    KeyFields options = isKeyFieldBased(comparator) ? KeyFields.ofComparator(job) : null;
    plain =
        options == null
            ? comparator.getClass() == Text.Comparator.class
            : options.fields().isEmpty();
    encoder = options == null ? null : new SortKeyEncoder(options, isSortBy);
  }

  /** Other subclasses do not count, since they may compare in any way. */
  static boolean isKeyFieldBased(RawComparator<?> comparator) {
    return comparator.getClass() == KeyFieldBasedComparator.class
        || comparator.getClass() == KeyFieldComparator.class
        || comparator.getClass() == SortByComparator.class
        || comparator.getClass() == org.apache.hadoop.mapred.lib.KeyFieldBasedComparator.class;
  }

  /** Replaces the builder's content with a key's sort bytes, and returns the key's quirks. */
  int encode(byte[] key, int from, int to, ByteBuilder out) {
    out.setLength(0);
    return encoder == null ? SortKey.IRREGULAR : encoder.encode(key, from, to, out);
  }

  /** Points a view at a serialised key. Its sort bytes go to {@code space} if they need any. */
  void view(byte[] key, int at, int end, SortKey view, ByteBuilder space) {
    view.setKey(key, at, end);
    int from = VarInt.skip(key, at);
    if (plain) {
      view.setBytes(key, from, end, 0);
    } else {
      int quirks = encode(key, from, end, space);
      view.setBytes(space.array(), 0, space.length(), quirks);
    }
  }

  /** Has the sign of the comparator's answer. */
  int compare(SortKey left, SortKey right) {
    if (SortKey.isRegular(left.quirks | right.quirks)) {
      int order = left.compareBytes(right);
      if (order != 0 || (left.quirks & SortKey.FIELD_ABSENT) == 0) {
        return order;
      }
    }
    return comparator.compare(
        left.key,
        left.keyAt,
        left.keyEnd - left.keyAt,
        right.key,
        right.keyAt,
        right.keyEnd - right.keyAt);
  }
}
