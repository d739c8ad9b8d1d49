package io.mrawk.hadoop.shuffle;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.mrawk.hadoop.shuffle.segment.VarInt;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.Reporter;

class SortBufferTest {
  private static final int PARTITIONS = 3;

  private record Row(int partition, String key, String value) {}

  private static final Comparator<Row> BY_EVERYTHING =
      Comparator.comparingInt(Row::partition).thenComparing(Row::key).thenComparing(Row::value);

  @Provide
  Arbitrary<List<String>> keys() {
    return OddKeys.keys().list().ofMinSize(1).ofMaxSize(400);
  }

  @Property(seed = "6", tries = 100)
  void sortsOddKeysAndLosesNothing(
      @ForAll("keys") List<String> keys, @ForAll @IntRange(max = 50) int ungrouped) {
    Random random = new Random(keys.size());
    List<Row> rows = new ArrayList<>();
    for (int i = 0; i < 4 * keys.size(); i++) {
      String value = "v".repeat(random.nextInt(3) * random.nextInt(2) * 100);
      rows.add(new Row(random.nextInt(PARTITIONS), keys.get(random.nextInt(keys.size())), value));
    }
    assertSorts(OddKeys.emptyJob(), rows, ungrouped);
  }

  @Property(seed = "7", tries = 50)
  void sortsByKeyFields(@ForAll("keys") List<String> keys) {
    JobConf job = OddKeys.emptyJob();
    job.setKeyFieldComparatorOptions("-k1,1nr -k2,2r -k3");
    Random random = new Random(keys.size());
    List<Row> rows = new ArrayList<>();
    for (String key : keys) {
      rows.add(new Row(0, (random.nextInt(41) - 20) / 4.0 + "\t" + key + "\tend", key));
    }
    assertSorts(job, rows, 0);
  }

  @Example
  void sortsKeysThatRepeatOnlyAfterHashingHasStopped() {
    List<Row> rows =
        IntStream.range(0, 100_000)
            .mapToObj(i -> new Row(0, "key" + i * 7919L % 80_021, "v" + i % 7))
            .toList();
    assertSorts(OddKeys.emptyJob(), rows, 0);
  }

  @Example
  void sortsManyKeysThatEachRepeatWithShortAndLongValues() {
    Random random = new Random(1);
    List<Row> rows = new ArrayList<>();
    for (int i = 0; i < 100_003; i++) {
      String value = i % 500 == 0 ? "long".repeat(100) : "v" + i % 7;
      rows.add(new Row(random.nextInt(PARTITIONS), "key" + random.nextInt(10_000), value));
    }
    assertSorts(OddKeys.emptyJob(), rows, 0);
  }

  @Example
  void sortsKeysThatTieForLongerThanAPage() {
    List<Row> rows =
        IntStream.range(0, 120)
            .mapToObj(i -> new Row(0, "k".repeat(i % 2 * 70_000) + i % 50, "v".repeat(i * 700)))
            .toList();
    assertSorts(OddKeys.emptyJob(), rows, 0);
  }

  @Example
  void aRepeatedRecordTakesNoMemory() {
    SortBuffer buffer = buffer(OddKeys.emptyJob(), 0);
    Row row = new Row(0, "word", "1");
    IntStream.range(0, 2).forEach(i -> add(buffer, row));
    long footprint = buffer.footprint();
    IntStream.range(0, 50_000).forEach(i -> add(buffer, row));
    assertThat(buffer.footprint()).isEqualTo(footprint);
  }

  private static SortBuffer buffer(JobConf job, int ungrouped) {
    return new SortBuffer(new KeyOrder(job), new KeyPartitions(job), ungrouped);
  }

  private static void add(SortBuffer buffer, Row row) {
    byte[] key = row.key().getBytes(ISO_8859_1);
    byte[] value = row.value().getBytes(ISO_8859_1);
    buffer.add(row.partition(), key, 0, key.length, value, 0, value.length);
  }

  private static void assertSorts(JobConf job, List<Row> rows, int ungrouped) {
    SortBuffer buffer = buffer(job, ungrouped);
    rows.forEach(row -> add(buffer, row));
    SortBuffer.Cursor sorted = buffer.sort(Reporter.NULL);
    List<Row> result = new ArrayList<>();
    for (int partition = 0; partition < PARTITIONS; partition++) {
      sorted.startPartition(partition);
      while (sorted.next()) {
        result.add(
            new Row(
                partition,
                OddKeys.string(sorted.key, VarInt.skip(sorted.key, sorted.keyAt), sorted.keyEnd),
                OddKeys.string(
                    sorted.value, VarInt.skip(sorted.value, sorted.valueAt), sorted.valueEnd)));
      }
    }
    Comparator<String> hadoop = byRawKey(job.getOutputKeyComparator());
    assertThat(result)
        .isSortedAccordingTo(
            Comparator.comparingInt(Row::partition).thenComparing(Row::key, hadoop));
    result.sort(BY_EVERYTHING);
    assertThat(result).isEqualTo(rows.stream().sorted(BY_EVERYTHING).toList());
  }

  private static Comparator<String> byRawKey(RawComparator<?> comparator) {
    return Comparator.comparing(
        OddKeys::serialised,
        (left, right) -> comparator.compare(left, 0, left.length, right, 0, right.length));
  }
}
