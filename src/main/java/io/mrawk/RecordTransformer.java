package io.mrawk;

import io.mrawk.runtime.value.ExactText;
import io.mrawk.text.Str;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Queue;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A session that returns what the script prints for each record. The script's variables carry over
 * from one record to the next. One thread uses it at a time. Any method may throw {@link
 * RunException}.
 */
public final class RecordTransformer implements AutoCloseable {
  private final Queue<byte[]> printed = new ArrayDeque<>();
  private final AwkSession session;

  RecordTransformer(AwkRun run) {
    session = run.outputSlices(this::keep).start();
  }

  /** The output of a command arrives on another thread. */
  private synchronized void keep(Str record) {
    printed.add(record.toByteArray());
  }

  private synchronized byte @Nullable [] take() {
    return printed.poll();
  }

  private <T> List<T> takeAll(Function<byte[], T> form) {
    List<T> records = new ArrayList<>();
    for (byte[] record = take(); record != null; record = take()) {
      records.add(form.apply(record));
    }
    return records;
  }

  /** Whether the script prints anything for this record, as a pattern alone does for a match. */
  public boolean test(String record) {
    return test(ExactText.toBytes(record));
  }

  /** As {@link #test(String)}, for a record in any encoding. */
  public boolean test(byte[] record) {
    takeAll(Function.identity());
    return !transform(record).isEmpty();
  }

  /** The records that the script prints for this one. The first call also returns BEGIN's. */
  public List<String> transform(String record) {
    session.push(record);
    return takeAll(RecordTransformer::text);
  }

  /** As {@link #transform(String)}, for records in any encoding. */
  public List<byte[]> transform(byte[] record) {
    session.push(record);
    return takeAll(Function.identity());
  }

  /** Runs END, and returns the records that it prints. */
  public List<String> finish() {
    session.finish();
    return takeAll(RecordTransformer::text);
  }

  /**
   * All that the script prints for these records, END's included. They are read only as the result
   * is. If you leave the result unfinished, {@link #close} this.
   */
  public Iterator<String> transformAll(Iterator<String> records) {
    return new Results<>(records, ExactText::toBytes, RecordTransformer::text);
  }

  /** As {@link #transformAll}, for records in any encoding. */
  public Iterator<byte[]> transformAllBytes(Iterator<byte[]> records) {
    return new Results<>(records, Function.identity(), Function.identity());
  }

  private static String text(byte[] record) {
    return ExactText.decode(new Str(record));
  }

  /** Cancels the run, unless it is over. */
  @Override
  public void close() {
    session.close();
  }

  private final class Results<T> implements Iterator<T> {
    private final Iterator<T> input;
    private final Function<T, byte[]> toBytes;
    private final Function<byte[], T> fromBytes;
    private byte @Nullable [] next;
    private boolean finished;

    Results(Iterator<T> input, Function<T, byte[]> toBytes, Function<byte[], T> fromBytes) {
      this.input = input;
      this.toBytes = toBytes;
      this.fromBytes = fromBytes;
    }

    @Override
    public boolean hasNext() {
      next = next == null ? take() : next;
      while (next == null && !finished) {
        if (!input.hasNext() || !session.push(toBytes.apply(input.next()))) {
          finished = true;
          session.finish();
        }
        next = take();
      }
      return next != null;
    }

    @Override
    public T next() {
      byte[] record = hasNext() ? next : null;
      if (record == null) {
        throw new NoSuchElementException();
      }
      next = null;
      return fromBytes.apply(record);
    }
  }
}
