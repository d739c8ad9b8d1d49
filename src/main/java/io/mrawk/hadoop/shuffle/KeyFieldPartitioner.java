package io.mrawk.hadoop.shuffle;

import io.mrawk.hadoop.shuffle.key.KeyField;
import io.mrawk.hadoop.shuffle.key.KeyFields;
import io.mrawk.text.Bytes;
import io.mrawk.text.Utf8;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.lib.KeyFieldBasedPartitioner;

/**
 * Gives the partitions of Hadoop's {@code KeyFieldBasedPartitioner}, under either API, without
 * decoding the key or allocating.
 */
public final class KeyFieldPartitioner<K, V> extends KeyFieldBasedPartitioner<K, V> {
  private KeyField[] fields = {};
  private byte separator;

  @Override
  public void configure(JobConf job) {
    setConf(job);
  }

  @Override
  public void setConf(Configuration conf) {
    super.setConf(KeyFields.forHadoop(conf));
    KeyFields options = KeyFields.ofPartitioner(conf);
    fields = options == null ? new KeyField[0] : options.fields().toArray(new KeyField[0]);
    separator = options == null ? 0 : (byte) options.separator();
  }

  @Override
  public int getPartition(K key, V value, int partitions) {
    if (fields.length == 0 || !(key instanceof Text text) || !survivesDecoding(text)) {
      return super.getPartition(key, value, partitions);
    }
    byte[] bytes = text.getBytes();
    int hash = 0;
    for (KeyField field : fields) {
      int start = field.start(bytes, 0, text.getLength(), separator);
      if (start != KeyField.ABSENT) {
        hash = hashCode(bytes, start, field.end(bytes, 0, text.getLength(), separator) - 1, hash);
      }
    }
    return getPartition(hash, partitions);
  }

  /** Hadoop hashes the key after a trip through a string, which replaces broken UTF-8. */
  private static boolean survivesDecoding(Text key) {
    byte[] bytes = key.getBytes();
    int end = key.getLength();
    if (Bytes.isAscii(bytes, 0, end)) {
      return true;
    }
    for (int at = 0; at < end; ) {
      int width = Utf8.width(bytes, at, end);
      if (width == 1 && bytes[at] < 0) {
        return false;
      }
      at += width;
    }
    return true;
  }
}
