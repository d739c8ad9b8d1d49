package io.mrawk.hadoop.shuffle;

import io.mrawk.hadoop.shuffle.key.KeyFields;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.lib.KeyFieldBasedComparator;

/** Hadoop's {@code KeyFieldBasedComparator}, which also follows {@code mrawk.key.separator}. */
public class KeyFieldComparator<K, V> extends KeyFieldBasedComparator<K, V> {
  @Override
  public void configure(JobConf job) {
    setConf(job);
  }

  @Override
  public void setConf(Configuration conf) {
    super.setConf(KeyFields.forHadoop(conf));
  }
}
