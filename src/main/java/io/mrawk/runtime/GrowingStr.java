package io.mrawk.runtime;

import io.mrawk.text.ByteBuilder;
import io.mrawk.text.Str;

/**
 * A long result of concatenation. The newest string on an array may use the room after its end,
 * which no older one covers, so {@code s = s x} takes amortised constant time.
 */
public final class GrowingStr extends Str {
  /** Below this length a plain copy is as cheap. */
  public static final int WORTHWHILE_LENGTH = 64;

  private boolean extended;

  private GrowingStr(byte[] bytes, int length) {
    super(bytes, 0, length);
  }

  /** {@code head} followed by a range of bytes. */
  public static Str join(Str head, byte[] tail, int from, int to) {
    long total = (long) head.length() + to - from;
    if (total > ByteBuilder.MAX_LENGTH) {
      throw ByteBuilder.tooLong();
    }
    int length = (int) total;
    byte[] target;
    if (head instanceof GrowingStr grown && !grown.extended && length <= head.bytes.length) {
      grown.extended = true;
      target = head.bytes;
    } else {
      // Room to grow is only for a string that has been appended to before.
      long capacity = head instanceof GrowingStr ? total + total / 2 : total;
      target = new byte[(int) Math.min(capacity, ByteBuilder.MAX_LENGTH)];
      System.arraycopy(head.bytes, head.start, target, 0, head.length());
    }
    System.arraycopy(tail, from, target, head.length(), to - from);
    return new GrowingStr(target, length);
  }
}
