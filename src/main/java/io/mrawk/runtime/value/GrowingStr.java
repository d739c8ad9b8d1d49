package io.mrawk.runtime.value;

import io.mrawk.text.ByteBuilder;
import io.mrawk.text.Bytes;
import io.mrawk.text.MemoryLimit;
import io.mrawk.text.Str;
import org.jspecify.annotations.Nullable;

/**
 * A result of concatenation that is long or is being built up. The newest string on an array may
 * use the room after its end, which no older one covers, so {@code s = s x} takes amortised
 * constant time.
 */
public final class GrowingStr extends Str {
  /** Below this length a plain copy is as cheap. */
  public static final int WORTHWHILE_LENGTH = 64;

  private static final int LEAST_CAPACITY = 128;

  /** Who may use the room after the end, or null once that is taken. No other thread ever does. */
  private @Nullable Object owner;

  private GrowingStr(byte[] bytes, int length, Object owner) {
    super(bytes, 0, length);
    this.owner = owner;
  }

  /** {@code head} followed by a range of bytes; {@code recurs} says that more will follow. */
  public static Str join(Str head, byte[] tail, int from, int to, boolean recurs, Object owner) {
    int count = to - from;
    byte[] target;
    if (head instanceof GrowingStr grown
        && grown.owner == owner
        && count <= head.bytes.length - head.end) {
      grown.owner = null;
      target = head.bytes;
    } else {
      target = copyWithRoom(head, count, recurs || head instanceof GrowingStr);
    }
    Bytes.copyOverrunning(tail, from, target, head.length(), count);
    return new GrowingStr(target, head.length() + count, owner);
  }

  private static byte[] copyWithRoom(Str head, int more, boolean recurs) {
    long total = (long) head.length() + more;
    if (total > ByteBuilder.MAX_LENGTH) {
      throw ByteBuilder.tooLong();
    }
    long capacity = recurs ? Math.max(total + total / 2, LEAST_CAPACITY) : total;
    MemoryLimit.claim(capacity);
    byte[] copy = new byte[(int) Math.min(capacity, ByteBuilder.MAX_LENGTH)];
    Bytes.copyOverrunning(head.bytes, head.start, copy, 0, head.length());
    return copy;
  }
}
