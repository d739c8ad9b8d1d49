package io.mrawk.hadoop.shuffle;

import static org.apache.hadoop.mapreduce.TaskCounter.COMBINE_INPUT_RECORDS;
import static org.apache.hadoop.mapreduce.TaskCounter.COMBINE_OUTPUT_RECORDS;
import static org.apache.hadoop.mapreduce.TaskCounter.MAP_OUTPUT_BYTES;
import static org.apache.hadoop.mapreduce.TaskCounter.MAP_OUTPUT_MATERIALIZED_BYTES;
import static org.apache.hadoop.mapreduce.TaskCounter.MAP_OUTPUT_RECORDS;
import static org.apache.hadoop.mapreduce.TaskCounter.MERGED_MAP_OUTPUTS;
import static org.apache.hadoop.mapreduce.TaskCounter.REDUCE_INPUT_GROUPS;
import static org.apache.hadoop.mapreduce.TaskCounter.REDUCE_INPUT_RECORDS;
import static org.apache.hadoop.mapreduce.TaskCounter.REDUCE_OUTPUT_RECORDS;
import static org.apache.hadoop.mapreduce.TaskCounter.REDUCE_SHUFFLE_BYTES;
import static org.apache.hadoop.mapreduce.TaskCounter.SHUFFLED_MAPS;
import static org.apache.hadoop.mapreduce.TaskCounter.SPILLED_RECORDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.hadoop.io.compress.BZip2Codec;
import org.apache.hadoop.io.compress.DefaultCodec;
import org.apache.hadoop.io.compress.GzipCodec;
import org.apache.hadoop.io.compress.SnappyCodec;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.LocalJobRunner;
import org.apache.hadoop.mapred.MapTask;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.lib.partition.KeyFieldBasedComparator;
import org.apache.hadoop.mapreduce.lib.partition.KeyFieldBasedPartitioner;
import org.apache.hadoop.mapreduce.task.reduce.Shuffle;
import org.apache.hadoop.util.VersionInfo;
import org.apache.log4j.Appender;
import org.apache.log4j.Level;
import org.apache.log4j.Logger;
import org.apache.log4j.SimpleLayout;
import org.apache.log4j.WriterAppender;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs each job on Hadoop's own sort and merge and on the fast ones, and compares the results. */
class FastShuffleJobTest {
  private static final String[] ODD_FIELDS = {
    "", "a", "b", "\377", "0", "-0", "7", "07", "7.0", "-7", "1e3", ".5", "x1", "\344\270\255"
  };

  /** These depend on how often a combiner runs. */
  private static final TaskCounter[] COMBINED = {
    COMBINE_INPUT_RECORDS, COMBINE_OUTPUT_RECORDS, REDUCE_INPUT_RECORDS
  };

  /** Compressed sizes depend on the order of values. */
  private static final TaskCounter[] STORED = {MAP_OUTPUT_MATERIALIZED_BYTES, REDUCE_SHUFFLE_BYTES};

  private final Set<TaskCounter> compared =
      EnumSet.of(
          MAP_OUTPUT_RECORDS,
          MAP_OUTPUT_BYTES,
          MAP_OUTPUT_MATERIALIZED_BYTES,
          COMBINE_INPUT_RECORDS,
          COMBINE_OUTPUT_RECORDS,
          SHUFFLED_MAPS,
          MERGED_MAP_OUTPUTS,
          REDUCE_SHUFFLE_BYTES,
          REDUCE_INPUT_GROUPS,
          REDUCE_INPUT_RECORDS,
          REDUCE_OUTPUT_RECORDS);

  @TempDir private Path folder;

  @ParameterizedTest(name = "options ''{0}''")
  @ValueSource(strings = {"", "-k1,1", "-k2,2nr -k1,1", "-k2.2,3 -r"})
  void smallJobsKeepHadoopsOrderOfValuesEvenForOddKeys(String options) throws IOException {
    JobConf job = job(FastShuffleJobTest::oddLine, 900, 1, 0, 300, 2000, 50);
    job.setKeyFieldComparatorOptions(options);
    job.setKeyFieldPartitionerOptions("-k1,1");
    job.setNumReduceTasks(2);
    job.setBoolean(TestTasks.DIRECT, !options.isEmpty());
    assertSameAsStock(job);
  }

  @Test
  void theOrderOfValuesHoldsUpToItsLimit() throws IOException {
    assertSameAsStock(job(pairs(30), MapOutputSorter.STOCK_ORDER_RECORDS));
  }

  @ParameterizedTest(name = "{0} keys")
  @ValueSource(ints = {3, 1_000_000})
  void manySpillsMergeInSeveralPasses(int keys) throws IOException {
    JobConf job = spilling(job(line -> pairs(keys).apply(line) + "x".repeat(90), 45_000));
    job.setInt(MRJobConfig.IO_SORT_FACTOR, 3);
    LocalJob fast = assertSameAsStock(job);
    assertThat(fast.count(SPILLED_RECORDS)).isGreaterThan(2 * fast.count(MAP_OUTPUT_RECORDS));
  }

  @Test
  void largeJobsSortByKeyFieldsOnTheDirectRoutes() throws IOException {
    JobConf job = spilling(job(random -> pair(random, 5000) + "|1", 50_000, 30_000));
    job.setReducerClass(TestTasks.Copy.class);
    job.setKeyFieldComparatorOptions("-k2,2nr -k1,1");
    job.setKeyFieldPartitionerOptions("-k1.2,1");
    job.setBoolean(TestTasks.DIRECT, true);
    LocalJob fast = assertSameAsStock(job);
    assertMergedSpills(fast);
    assertThat(fast.directRecords("map")).isEqualTo(80_000);
    assertThat(fast.directRecords("reduce")).isEqualTo(80_000);
  }

  @Test
  void recordsMayBeLargerThanTheBuffer() throws IOException {
    String huge = "h".repeat(1_100_000);
    List<String> mixed =
        List.of("b|1", "a|" + huge, "a|2", huge + "|3", "c|" + "m".repeat(700_000));
    JobConf job = spilling(LocalJob.over(folder, List.of(mixed, List.of("z|" + huge))));
    job.setBoolean(TestTasks.DIRECT, true);
    assertMergedSpills(assertSameAsStock(job));
  }

  @Test
  void outputMayBeEmpty() throws IOException {
    JobConf job = spilling(job(pairs(1), 0));
    job.setCombinerClass(TestTasks.Sum.class);
    job.setCompressMapOutput(true);
    assertThat(assertSameAsStock(job).parts()).containsExactly("", "", "");
  }

  @Test
  void aCombinerSeesEachSpillAndTheirMerge() throws IOException {
    JobConf job = spilling(job(pairs(4000), 90_000));
    job.setCombinerClass(TestTasks.Sum.class);
    job.setReducerClass(TestTasks.Sum.class);
    job.setInt(MRJobConfig.MAP_COMBINE_MIN_SPILLS, 2);
    LocalJob fast = assertSameAsStock(job, COMBINE_INPUT_RECORDS, COMBINE_OUTPUT_RECORDS);
    assertThat(fast.count(COMBINE_INPUT_RECORDS)).isGreaterThan(90_000);
  }

  @ParameterizedTest
  @ValueSource(classes = {DefaultCodec.class, GzipCodec.class, SnappyCodec.class, BZip2Codec.class})
  void eachSideReadsAndWritesHadoopsCompressedFormat(Class<?> codec) throws IOException {
    boolean isNative = codec == GzipCodec.class || codec == SnappyCodec.class;
    assumeTrue(
        !isNative || !VersionInfo.getVersion().startsWith("2."),
        "Hadoop 2 needs its native library");
    JobConf job = spilling(job(pairs(100_000), 25_000, 10));
    job.setNumReduceTasks(2);
    job.setCompressMapOutput(true);
    job.set(MRJobConfig.MAP_OUTPUT_COMPRESS_CODEC, codec.getName());
    LocalJob stock = LocalJob.run(new JobConf(job), folder.resolve("stock"));
    job.set(MRJobConfig.MAP_OUTPUT_COLLECTOR_CLASS_ATTR, TextCollector.class.getName());
    job.set(MRConfig.SHUFFLE_CONSUMER_PLUGIN, Shuffle.class.getName());
    LocalJob collected = LocalJob.run(new JobConf(job), folder.resolve("map"));
    assertSame(collected, stock, STORED);
    // Hadoop's reducer writes each record once more.
    assertThat(collected.count(SPILLED_RECORDS)).isGreaterThan(2 * stock.count(MAP_OUTPUT_RECORDS));
    job.set(MRJobConfig.MAP_OUTPUT_COLLECTOR_CLASS_ATTR, MapTask.MapOutputBuffer.class.getName());
    job.set(MRConfig.SHUFFLE_CONSUMER_PLUGIN, TextShuffle.class.getName());
    assertSame(LocalJob.run(job, folder.resolve("reduce")), stock);
  }

  @ParameterizedTest(name = "with a combiner: {0}")
  @ValueSource(booleans = {false, true})
  void aReducerShortOfMemoryMergesOnDisk(boolean combine) throws IOException {
    JobConf job = job(pairs(2000), 9000, 5000, 7000, 800, 810, 820, 830, 840, 850, 860, 870, 880);
    job.setReducerClass(TestTasks.Sum.class);
    if (combine) {
      job.setCombinerClass(TestTasks.Sum.class);
    }
    job.setCompressMapOutput(combine);
    job.setLong(MRJobConfig.REDUCE_MEMORY_TOTAL_BYTES, 100_000);
    job.setInt(MRJobConfig.IO_SORT_FACTOR, 2);
    LocalJob fast = assertSameAsStock(job, COMBINED);
    assertThat(fast.count(SPILLED_RECORDS)).isGreaterThan(2 * fast.count(REDUCE_INPUT_RECORDS));
  }

  @Test
  void customComparatorsAndPartitionersAreObeyed() throws IOException {
    JobConf job = spilling(job(pairs(3000), 60_000, 100));
    job.setOutputKeyComparatorClass(TestTasks.Descending.class);
    job.setOutputValueGroupingComparator(TestTasks.ByFirstByte.class);
    job.setPartitionerClass(TestTasks.ByValue.class);
    job.setBoolean(TestTasks.DIRECT, true);
    LocalJob fast = assertSameAsStock(job);
    assertMergedSpills(fast);
    assertThat(fast.directRecords("map")).isZero();
  }

  @Test
  void aCustomGroupingGetsNoDirectInput() throws IOException {
    JobConf job = job(pairs(20), 200);
    job.setOutputValueGroupingComparator(TestTasks.ByFirstByte.class);
    job.setBoolean(TestTasks.DIRECT, true);
    assertThat(assertSameAsStock(job).directRecords("reduce")).isZero();
  }

  @Test
  void theNewApiGroupsByKeyFields() throws IOException {
    JobConf job = job(pairs(50), 3000, 2000);
    job.setUseNewMapper(true);
    job.setUseNewReducer(true);
    job.unset("mapred.mapper.class");
    job.unset("mapred.reducer.class");
    job.set(MRJobConfig.MAP_CLASS_ATTR, TestTasks.NewSplit.class.getName());
    job.set(MRJobConfig.COMBINE_CLASS_ATTR, TestTasks.NewSum.class.getName());
    job.set(MRJobConfig.REDUCE_CLASS_ATTR, TestTasks.NewSum.class.getName());
    job.set(MRJobConfig.PARTITIONER_CLASS_ATTR, KeyFieldBasedPartitioner.class.getName());
    job.set(KeyFieldBasedPartitioner.PARTITIONER_OPTIONS, "-k2,2");
    job.setOutputKeyComparatorClass(KeyFieldBasedComparator.class);
    job.set(KeyFieldBasedComparator.COMPARATOR_OPTIONS, "-k2,2n");
    job.setNumReduceTasks(2);
    assertSameAsStock(job);
  }

  @Test
  void tasksFallBackByThemselvesWhenSpillsAreEncrypted() throws IOException {
    JobConf job = job(pairs(20), 500, 400);
    job.set(MRJobConfig.MAP_OUTPUT_COLLECTOR_CLASS_ATTR, TextCollector.class.getName());
    job.set(MRConfig.SHUFFLE_CONSUMER_PLUGIN, TextShuffle.class.getName());
    job.setBoolean(TestTasks.DIRECT, true);
    LocalJob plain = LocalJob.run(new JobConf(job), folder.resolve("plain"));
    job.setBoolean(MRJobConfig.MR_ENCRYPTED_INTERMEDIATE_DATA, true);
    LocalJob encrypted = LocalJob.run(job, folder.resolve("encrypted"));
    assertSame(plain, encrypted, STORED);
    assertThat(plain.directRecords("map") + plain.directRecords("reduce")).isEqualTo(1800);
    assertThat(encrypted.directRecords("map") + encrypted.directRecords("reduce")).isZero();
  }

  @Test
  void aPartitionOutOfRangeFailsTheJob() throws IOException {
    JobConf job = job(pairs(20), 100);
    job.setPartitionerClass(TestTasks.ByValue.class);
    job.setNumReduceTasks(2);
    FastShuffle.install(job);
    // The local runner tells a task's failure only to its log.
    StringWriter log = new StringWriter();
    Appender listener = new WriterAppender(new SimpleLayout(), log);
    Logger runner = Logger.getLogger(LocalJobRunner.class);
    Level level = runner.getLevel();
    runner.setLevel(Level.WARN);
    runner.addAppender(listener);
    try {
      assertThat(LocalJob.run(job, folder.resolve("out")).succeeded()).isFalse();
      assertTimeoutPreemptively(
          Duration.ofSeconds(30),
          () -> {
            while (!log.toString().contains("Exception")) {
              Thread.sleep(10);
            }
          });
    } finally {
      runner.removeAppender(listener);
      runner.setLevel(level);
    }
    assertThat(log.toString()).contains("the partitioner chose 2, and there are 2 reducers");
  }

  private static String oddLine(Random random) {
    String[] fields = new String[1 + random.nextInt(3)];
    for (int i = 0; i < fields.length; i++) {
      fields[i] = ODD_FIELDS[random.nextInt(ODD_FIELDS.length)];
    }
    return String.join("\t", fields) + "|" + random.nextInt(1000);
  }

  private static String pair(Random random, int keys) {
    int key = random.nextInt(keys);
    return key + "k\t" + (key % 9 - 4 + random.nextInt(keys > 100 ? 8 : 1) * 0.25);
  }

  private static Function<Random, String> pairs(int keys) {
    return random -> pair(random, keys) + "|" + random.nextInt(1000);
  }

  private JobConf job(Function<Random, String> line, int... linesPerMap) throws IOException {
    Random random = new Random(1);
    List<List<String>> files = new ArrayList<>();
    for (int count : linesPerMap) {
      files.add(Stream.generate(() -> line.apply(random)).limit(count).toList());
    }
    return LocalJob.over(folder, files);
  }

  private static JobConf spilling(JobConf job) {
    job.setInt(MRJobConfig.IO_SORT_MB, 1);
    job.setNumReduceTasks(3);
    job.setReducerClass(TestTasks.Gather.class);
    return job;
  }

  /** The fast reducer keeps inputs of this size in memory, so only a map's merge counts again. */
  private static void assertMergedSpills(LocalJob fast) {
    assertThat(fast.count(SPILLED_RECORDS)).isGreaterThan(fast.count(MAP_OUTPUT_RECORDS));
  }

  private LocalJob assertSameAsStock(JobConf job, TaskCounter... free) throws IOException {
    LocalJob stock = LocalJob.run(new JobConf(job), folder.resolve("stock"));
    FastShuffle.install(job);
    assertThat(job.get(MRConfig.SHUFFLE_CONSUMER_PLUGIN)).isEqualTo(TextShuffle.class.getName());
    LocalJob fast = LocalJob.run(job, folder.resolve("fast"));
    assertSame(fast, stock, free);
    return fast;
  }

  private void assertSame(LocalJob fast, LocalJob stock, TaskCounter... free) {
    assertThat(stock.succeeded()).as("Hadoop's own run succeeds").isTrue();
    assertThat(fast.succeeded()).as("the fast run succeeds").isTrue();
    assertThat(fast.parts().equals(stock.parts())).as("the part files are the same").isTrue();
    for (TaskCounter counter : compared) {
      if (!List.of(free).contains(counter)) {
        assertThat(fast.count(counter)).as(counter.name()).isEqualTo(stock.count(counter));
      }
    }
  }
}
