package io.mrawk.hadoop.shuffle;

import java.io.IOException;
import org.apache.hadoop.mapred.MapOutputCollector;
import org.apache.hadoop.mapred.MapTask;
import org.jspecify.annotations.Nullable;

/**
 * A map output collector for text keys and values, to be named in {@code
 * mapreduce.job.map.output.collector.class}. It hands any job that it does not cover to Hadoop's.
 */
public final class TextCollector<K, V> implements MapOutputCollector<K, V> {
  /** Hadoop wraps the collector before a mapper sees it, but makes both on the task's thread. */
  private static final ThreadLocal<MapOutputSorter> RUNNING = new ThreadLocal<>();

  private final MapOutputCollector<K, V> stock = new MapTask.MapOutputBuffer<>();
  private @Nullable MapOutputSorter sorter;

  static @Nullable ByteCollector running() {
    MapOutputSorter running = RUNNING.get();
    return running != null && running.takesBytes() ? running : null;
  }

  @Override
  public void init(MapOutputCollector.Context context) throws IOException, ClassNotFoundException {
    RUNNING.remove();
    if (FastShuffle.covers(context.getJobConf())) {
      sorter = new MapOutputSorter(context);
      RUNNING.set(sorter);
    } else {
      stock.init(context);
    }
  }

  @Override
  public synchronized void collect(K key, V value, int partition)
      throws IOException, InterruptedException {
    if (sorter == null) {
      stock.collect(key, value, partition);
    } else {
      sorter.collect(
          Combiner.text(key, "key", "map"), Combiner.text(value, "value", "map"), partition);
    }
  }

  @Override
  public synchronized void flush()
      throws IOException, InterruptedException, ClassNotFoundException {
    if (sorter == null) {
      stock.flush();
    } else {
      sorter.finish();
    }
  }

  @Override
  public void close() throws IOException, InterruptedException {
    RUNNING.remove();
    stock.close();
  }
}
