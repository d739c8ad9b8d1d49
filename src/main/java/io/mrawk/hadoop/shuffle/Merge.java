package io.mrawk.hadoop.shuffle;

import io.mrawk.hadoop.shuffle.key.SortKey;
import io.mrawk.hadoop.shuffle.segment.RecordCursor;
import io.mrawk.hadoop.shuffle.segment.SegmentReader;
import io.mrawk.text.ByteBuilder;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.util.PriorityQueue;

/**
 * Merges sorted segments. The heap is Hadoop's, so equal keys leave it in Hadoop's order. That heap
 * keeps its top segment on top while the key repeats, so a run of one key needs no comparisons.
 */
final class Merge extends RecordCursor implements Closeable {
  private final KeyOrder order;
  private final List<Source> sources = new ArrayList<>();
  private final Heap heap = new Heap();
  private SegmentReader top = new SegmentReader(SortKey.NONE);
  private long totalBytes;
  private boolean reading;
  private boolean started;
  private int allQuirks;

  /** Whether no key so far can make the comparator contradict itself. */
  private boolean consistent = true;

  /** If set, the key is the previous record's. If not, it still may be. */
  boolean sameKey;

  private record Source(SegmentReader reader, SortKey key, ByteBuilder space) {}

  private final class Heap extends PriorityQueue<Source> {
    void reserve(int size) {
      initialize(size);
    }

    @Override
    protected boolean lessThan(Object left, Object right) {
      return order.compare(((Source) left).key(), ((Source) right).key()) < 0;
    }
  }

  Merge(KeyOrder order) {
    this.order = order;
  }

  /** Takes over a segment, before the first record is read. */
  void add(SegmentReader reader) {
    sources.add(new Source(reader, new SortKey(), new ByteBuilder()));
    totalBytes += reader.remaining();
  }

  /** The share of the input that has been read. */
  float progress() {
    long remaining = sources.stream().mapToLong(source -> source.reader().remaining()).sum();
    return remaining == 0 ? 1 : 1 - (float) remaining / totalBytes;
  }

  @Override
  public boolean next() throws IOException {
    if (!reading) {
      return !started && start();
    }
    boolean more = top.next();
    sameKey = more && top.sameKey && consistent;
    if (sameKey) {
      showRanges();
      return true;
    }
    if (!more) {
      heap.pop();
    } else if (heap.size() > 1) {
      view(heap.top());
      heap.adjustTop();
    }
    return showTop();
  }

  private boolean start() throws IOException {
    started = true;
    heap.reserve(sources.size());
    for (Source source : sources) {
      if (source.reader().next()) {
        view(source);
        heap.put(source);
      }
    }
    return showTop();
  }

  private void view(Source source) {
    SegmentReader reader = source.reader();
    order.view(reader.bytes, reader.keyAt, reader.keyEnd, source.key(), source.space());
    allQuirks |= source.key().quirks;
    consistent = SortKey.isRegular(allQuirks) && (allQuirks & SortKey.FIELD_ABSENT) == 0;
  }

  private boolean showTop() {
    reading = heap.size() > 0;
    if (reading) {
      top = heap.top().reader();
      key = top.bytes;
      value = top.bytes;
      showRanges();
    }
    return reading;
  }

  private void showRanges() {
    keyAt = top.keyAt;
    keyEnd = top.keyEnd;
    valueAt = top.keyEnd;
    valueEnd = top.valueEnd;
  }

  @Override
  public void close() throws IOException {
    started = true;
    reading = false;
    for (Source source : sources) {
      source.reader().close();
    }
  }
}
