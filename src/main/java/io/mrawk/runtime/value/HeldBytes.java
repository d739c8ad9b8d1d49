package io.mrawk.runtime.value;

import io.mrawk.text.Str;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Adds up the memory behind a run's values, about as a JVM with compressed references lays it out.
 */
public final class HeldBytes {
  /** Something other than a value that holds memory for a run. */
  public interface Part {
    void addTo(HeldBytes held);
  }

  public static final int REFERENCE = 4;

  /** A string's or a Java array's own fields and header. */
  static final int OVERHEAD = 24;

  /** Smaller buffers count each time that they are met, since remembering them costs as much. */
  private static final int WORTH_REMEMBERING = 512;

  private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Deque<AwkArray> unvisited = new ArrayDeque<>();
  private @Nullable Object last;
  private long total;
  private boolean isWithinArrays;

  public void add(long bytes) {
    total += bytes;
  }

  /** Adds a string, an array of awk's or of bytes, a part, or nothing for any other value. */
  public void addValue(@Nullable Object value) {
    if (value instanceof Str text && text != last) {
      last = text;
      total += OVERHEAD;
      addValue(text.bytes);
    } else if (value instanceof byte[] bytes && isNew(bytes, bytes.length)) {
      total += OVERHEAD + bytes.length;
    } else if (value instanceof AwkArray array
        && (isWithinArrays ? !seen.contains(array) : seen.add(array))) {
      // An element has one parent, so it is met again only if a parameter holds it too.
      unvisited.push(array);
    } else if (value instanceof Part part) {
      part.addTo(this);
    }
  }

  /** Whether a buffer of this length has yet to be counted. */
  boolean isNew(Object buffer, int length) {
    return length < WORTH_REMEMBERING || seen.add(buffer);
  }

  /** Adds a table of values, and the values. */
  public void addValues(@Nullable Object[] values) {
    total += (long) REFERENCE * values.length;
    for (Object value : values) {
      addValue(value);
    }
  }

  public long total() {
    isWithinArrays = true;
    while (!unvisited.isEmpty()) {
      unvisited.pop().addTo(this);
    }
    return total;
  }
}
