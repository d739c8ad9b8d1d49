package io.mrawk.hadoop.cluster;

import io.mrawk.hadoop.shuffle.TextCollector;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import org.apache.hadoop.mapred.MapOutputCollector;
import org.apache.hadoop.mapred.MapTask;

/** Our collector, but the third map's first attempt loses or damages what it has written. */
public final class SpoilingCollector<K, V> implements MapOutputCollector<K, V> {
  private final TextCollector<K, V> collector = new TextCollector<>();
  private MapTask task;
  private boolean losesOutput;

  @Override
  public void init(MapOutputCollector.Context context) throws IOException, ClassNotFoundException {
    collector.init(context);
    task = context.getMapTask();
    losesOutput = context.getJobConf().get("spoil").equals("lost");
  }

  @Override
  public void collect(K key, V value, int partition) throws IOException, InterruptedException {
    collector.collect(key, value, partition);
  }

  @Override
  public void flush() throws IOException, InterruptedException, ClassNotFoundException {
    collector.flush();
  }

  @Override
  public void close() throws IOException, InterruptedException {
    collector.close();
    if (!task.getTaskID().toString().endsWith("m_000002_0")) {
      return;
    }
    File output = new File(task.getMapOutputFile().getOutputFile().toUri().getPath());
    if (losesOutput) {
      Files.delete(output.toPath());
      return;
    }
    try (RandomAccessFile file = new RandomAccessFile(output, "rw")) {
      file.seek(file.length() / 2);
      file.write('!');
    }
  }
}
