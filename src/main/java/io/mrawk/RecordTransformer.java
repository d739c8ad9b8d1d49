package io.mrawk;

import io.mrawk.run.RecordQueue;
import io.mrawk.text.ExactText;
import io.mrawk.text.Str;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A session that returns what the script prints for each record. The script's variables carry over
 * from one record to the next. One thread uses it at a time. Any method may throw {@link
 * RunException}.
 */
public final class RecordTransformer implements AutoCloseable {
  /** Guarded by itself, since the output of a command arrives on another thread. */
  private final RecordQueue printed = new RecordQueue();

  private final AwkSession session;

  RecordTransformer(AwkRun run) {
    run.output(OutputStream.nullOutputStream());
    run.run.records = printed;
    run.run.recordsMayWait = true;
    session = run.start();
  }

  private <T> List<T> takeAll(Function<Str, T> form) {
    List<T> records = new ArrayList<>();
    synchronized (printed) {
      while (!printed.isEmpty()) {
        records.add(form.apply(printed.take()));
      }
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
    session.push(record);
    return !takeAll(Function.identity()).isEmpty();
  }

  /** The records that the script prints for this one. The first call also returns BEGIN's. */
  public List<String> transform(String record) {
    session.push(record);
    return takeAll(ExactText::decode);
  }

  /** As {@link #transform(String)}, for records in any encoding. */
  public List<byte[]> transform(byte[] record) {
    session.push(record);
    return takeAll(Str::toByteArray);
  }

  /** Runs END, and returns the records that it prints. */
  public List<String> finish() {
    session.finish();
    return takeAll(ExactText::decode);
  }

  /**
   * All that the script prints for these records, END's included. They are read as the result is,
   * up to 1,000 ahead. If you leave the result unfinished, {@link #close} this.
   */
  public Iterator<String> transformAll(Iterator<String> records) {
    return new Results<>(records, ExactText::toBytes, ExactText::decode);
  }

  /** As {@link #transformAll}, for records in any encoding. */
  public Iterator<byte[]> transformAllBytes(Iterator<byte[]> records) {
    return new Results<>(records, Function.identity(), Str::toByteArray);
  }

  /** Cancels the run, unless it is over. */
  @Override
  public void close() {
    session.close();
  }

  private final class Results<T> implements Iterator<T> {
    private final Iterator<T> input;
    private final Function<T, byte[]> toBytes;
    private final Function<Str, T> fromBytes;
    private Iterator<T> ready;

    /** It waits until what was printed before it has been read. */
    private @Nullable RunException failure;

    private boolean finished;

    Results(Iterator<T> input, Function<T, byte[]> toBytes, Function<Str, T> fromBytes) {
      this.input = input;
      this.toBytes = toBytes;
      this.fromBytes = fromBytes;
      ready = takeAll(fromBytes).iterator();
    }

    @Override
    public boolean hasNext() {
      while (!ready.hasNext() && (failure != null || !finished)) {
        runBatch();
      }
      return ready.hasNext();
    }

    private void runBatch() {
      RunException due = failure;
      failure = null;
      if (due != null) {
        throw due;
      }
      try {
        if (!AwkException.reporting(() -> session.session.pushSome(input, toBytes))) {
          finished = true;
          session.finish();
        }
      } catch (RunException e) {
        failure = e;
      }
      ready = takeAll(fromBytes).iterator();
    }

    @Override
    public T next() {
      if (!hasNext()) {
        throw new NoSuchElementException();
      }
      return ready.next();
    }
  }
}
