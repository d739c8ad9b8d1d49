package io.mrawk.hadoop.shuffle;

import static org.assertj.core.api.Assertions.assertThat;

import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FastShuffleTest {
  private final JobConf job = new JobConf();

  FastShuffleTest() {
    job.setMapOutputKeyClass(Text.class);
    job.setMapOutputValueClass(Text.class);
    job.setKeyFieldPartitionerOptions("-k1,1");
  }

  @Test
  void installsThePlugInsAndThePartitioner() {
    FastShuffle.install(job);
    assertThat(job.get(MRJobConfig.MAP_OUTPUT_COLLECTOR_CLASS_ATTR))
        .isEqualTo(TextCollector.class.getName());
    assertThat(job.get(MRConfig.SHUFFLE_CONSUMER_PLUGIN)).isEqualTo(TextShuffle.class.getName());
    assertThat(job.getPartitionerClass()).isEqualTo(KeyFieldPartitioner.class);
    assertThat(job.get(MRJobConfig.REDUCE_INPUT_BUFFER_PERCENT)).isEqualTo("0.25");
  }

  @ParameterizedTest(name = "{0}={1}")
  @CsvSource({
    "mrawk.fast, false",
    "mapreduce.job.reduces, 0",
    "mapreduce.job.map.output.collector.class, org.example.Collector",
    "mapreduce.job.encrypted-intermediate-data, true",
    "mapreduce.map.output.key.class, org.apache.hadoop.io.LongWritable",
    "mapreduce.map.output.value.class, org.apache.hadoop.io.BytesWritable",
    "io.serializations, org.apache.hadoop.io.serializer.JavaSerialization",
    "map.sort.class, org.apache.hadoop.util.HeapSort",
    "mapreduce.task.spill.files.count.limit, 5",
    "mapreduce.task.io.sort.mb, 4096",
    "mapreduce.reduce.shuffle.memory.limit.percent, 0.9"
  })
  void leavesAJobAlone(String property, String value) {
    job.set(property, value);
    JobConf before = new JobConf(job);
    FastShuffle.install(job);
    assertThat(job).containsExactlyInAnyOrderElementsOf(before);
  }

  @ParameterizedTest(name = "{0}={1}")
  @CsvSource({
    "mapreduce.job.reduce.shuffle.consumer.plugin.class, org.example.Shuffle",
    "mapred.partitioner.class, org.example.Partitioner",
    "mapreduce.reduce.input.buffer.percent, 0.0"
  })
  void keepsTheUsersChoice(String property, String value) {
    job.set(property, value);
    FastShuffle.install(job);
    assertThat(job.get(property)).isEqualTo(value);
  }
}
