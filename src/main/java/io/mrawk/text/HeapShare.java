package io.mrawk.text;

import org.jspecify.annotations.Nullable;

/**
 * Acts once, before the current thread comes to hold more than a share of the heap. This is how the
 * memory that extra threads use is given back before the script needs it.
 *
 * <p>It is a cheaper and rougher {@link MemoryLimit}: it sees only large claims, and counts nothing
 * while most of the heap is free.
 */
public final class HeapShare implements AutoCloseable {
  /** Smaller claims are too frequent to look at, and they seldom add up without larger ones. */
  static final int LEAST_CLAIM = 256;

  private static final ThreadLocal<@Nullable HeapShare> CURRENT = new ThreadLocal<>();

  /** Between two looks a thread may claim this part of its share. */
  private static final int SLACK = 8;

  private final @Nullable HeapShare outer = CURRENT.get();
  private final long bytes;
  private final MemoryLimit.Holder holder;
  private final Runnable onExcess;
  private long untilLook;

  private HeapShare(long bytes, MemoryLimit.Holder holder, Runnable onExcess) {
    this.bytes = bytes;
    this.holder = holder;
    this.onExcess = onExcess;
  }

  /** Applies a share to the current thread, beside any earlier one, until that thread closes it. */
  public static HeapShare open(long bytes, MemoryLimit.Holder holder, Runnable onExcess) {
    HeapShare share = new HeapShare(bytes, holder, onExcess);
    CURRENT.set(share);
    return share;
  }

  /** One of so many equal parts of the heap, in bytes. */
  public static long part(int parts) {
    return Runtime.getRuntime().maxMemory() / parts;
  }

  /** How much a script may hold and still have extra threads use memory beside it. */
  public static long ofScript() {
    return part(4);
  }

  /** Call this before allocating. {@link MemoryLimit#claim} does so for most code. */
  public static void claim(long wanted) {
    for (HeapShare share = CURRENT.get(); share != null; share = share.outer) {
      if ((share.untilLook -= wanted) < 0) {
        share.look(wanted);
      }
    }
  }

  private void look(long wanted) {
    untilLook = bytes / SLACK;
    // This figure includes garbage, so it can only show that there is room.
    long used = Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    if (wanted > bytes || (used + wanted > ofScript() && holder.bytesHeld() + wanted > bytes)) {
      untilLook = Long.MAX_VALUE;
      onExcess.run();
    }
  }

  @Override
  public void close() {
    CURRENT.set(outer);
  }
}
