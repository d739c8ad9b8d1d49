package io.mrawk.hadoop.shuffle;

import static org.assertj.core.api.Assertions.assertThat;

import io.mrawk.hadoop.shuffle.key.SortKey;
import io.mrawk.text.ByteBuilder;
import java.util.Arrays;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.Partitioner;
import org.apache.hadoop.mapred.lib.KeyFieldBasedPartitioner;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.partition.KeyFieldBasedComparator;
import org.apache.hadoop.util.ReflectionUtils;

/** Key-field order and partitions, against Hadoop's classes. */
class KeyFieldsTest {
  @Provide
  Arbitrary<List<String>> keys() {
    return OddKeys.keys().list().ofSize(24);
  }

  @Provide
  Arbitrary<List<String>> decimalPairs() {
    return OddKeys.decimals()
        .list()
        .ofSize(2)
        .map(pair -> String.join("\t", pair))
        .list()
        .ofSize(60);
  }

  @Provide
  Arbitrary<String> options() {
    return OddKeys.options();
  }

  @Provide
  Arbitrary<String> separators() {
    return Arbitraries.of("\t", "\t", "\t", "\t", ".", "0", "\1", "00", "\u4e2d");
  }

  @Property(seed = "1", tries = 1500)
  void oddKeysCompareAsInHadoop(
      @ForAll("keys") List<String> keys,
      @ForAll("options") String options,
      @ForAll("separators") String separator,
      @ForAll boolean oldName) {
    JobConf job = sortedBy(options);
    job.set(MRJobConfig.MAP_OUTPUT_KEY_FIELD_SEPARATOR, separator);
    if (!oldName) {
      job.setOutputKeyComparatorClass(KeyFieldBasedComparator.class);
    }
    assertSameOrder(job, keys);
  }

  @Property(seed = "2", tries = 100)
  void decimalsCompareAsInHadoop(@ForAll("decimalPairs") List<String> keys) {
    assertSameOrder(sortedBy("-k1,1n -k2,2nr"), keys);
  }

  @Property(seed = "3", tries = 100)
  void wholeKeysCompareAsInHadoop(@ForAll("keys") List<String> keys) {
    assertSameOrder(OddKeys.emptyJob(), keys);
  }

  @Example
  void usualKeysNeverReachHadoopsComparator() {
    KeyOrder order = new KeyOrder(sortedBy("-k1,1 -k2,2nr -k3.2"));
    for (String key : List.of("a\t1\txy", "\377\t-2.50\txy", "\t007\txy", "a\t3.00\txy", "a")) {
      assertThat(SortKey.isRegular(view(order, key).quirks)).as(key).isTrue();
    }
  }

  @Property(seed = "4", tries = 1500)
  void oddKeysArePartitionedAsInHadoop(
      @ForAll("keys") List<String> keys,
      @ForAll("options") String options,
      @ForAll("separators") String separator) {
    JobConf job = OddKeys.emptyJob();
    job.setKeyFieldPartitionerOptions(options);
    job.set(MRJobConfig.MAP_OUTPUT_KEY_FIELD_SEPARATOR, separator);
    assertSamePartitions(job, keys);
  }

  @Property(seed = "5", tries = 50)
  void aCountOfLeadingFieldsOverridesTheOptions(@ForAll("keys") List<String> keys) {
    for (int count = 0; count < 4; count++) {
      JobConf job = OddKeys.emptyJob();
      job.setKeyFieldPartitionerOptions("-k2,2");
      job.setInt("num.key.fields.for.partition", count);
      assertSamePartitions(job, keys);
    }
  }

  private static JobConf sortedBy(String options) {
    JobConf job = OddKeys.emptyJob();
    job.setKeyFieldComparatorOptions(options);
    return job;
  }

  private static SortKey view(KeyOrder order, String key) {
    byte[] bytes = OddKeys.serialised(key);
    SortKey view = new SortKey();
    // A value always follows a key, and Hadoop may read its first byte.
    order.view(Arrays.copyOf(bytes, bytes.length + 1), 0, bytes.length, view, new ByteBuilder());
    return view;
  }

  private static void assertSameOrder(JobConf job, List<String> keys) {
    RawComparator<?> hadoop = job.getOutputKeyComparator();
    KeyOrder order = new KeyOrder(job);
    List<SortKey> views = keys.stream().map(key -> view(order, key)).toList();
    for (int i = 0; i < keys.size(); i++) {
      SortKey left = views.get(i);
      int[] expected = new int[keys.size()];
      int[] actual = new int[keys.size()];
      for (int j = 0; j < keys.size(); j++) {
        SortKey right = views.get(j);
        expected[j] =
            Integer.signum(hadoop.compare(left.key, 0, left.keyEnd, right.key, 0, right.keyEnd));
        actual[j] = Integer.signum(order.compare(left, right));
      }
      assertThat(actual).as(keys.get(i)).isEqualTo(expected);
    }
  }

  private static void assertSamePartitions(JobConf job, List<String> keys) {
    Partitioner<Text, Text> hadoop = new KeyFieldBasedPartitioner<>();
    hadoop.configure(job);
    Partitioner<Text, Text> fast = new KeyFieldPartitioner<>();
    ReflectionUtils.setConf(fast, job);
    for (String key : keys) {
      Text text = OddKeys.text(key + "stale bytes");
      text.set(OddKeys.text(key));
      assertThat(fast.getPartition(text, text, 1_000_003))
          .as(key)
          .isEqualTo(hadoop.getPartition(text, text, 1_000_003));
    }
  }
}
