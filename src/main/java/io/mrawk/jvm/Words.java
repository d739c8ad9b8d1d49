package io.mrawk.jvm;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Field;
import java.nio.ByteOrder;
import sun.misc.Unsafe;

/**
 * Reads and writes several bytes of an array with one instruction. The first byte is the lowest.
 * Each method picks its way itself, since a call more would use up the JIT's depth of inlining.
 */
@SuppressWarnings("NullAway") // Java 8 has only UNSAFE, and any other only the handles.
public final class Words {
  private static final boolean HAS_HANDLES = JavaVersion.FEATURE >= 9;
  private static final VarHandle LONGS =
      HAS_HANDLES
          ? MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN)
          : null;
  private static final VarHandle INTS =
      HAS_HANDLES
          ? MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN)
          : null;
  private static final Unsafe UNSAFE = HAS_HANDLES ? null : unsafe();
  private static final long BASE = HAS_HANDLES ? 0 : UNSAFE.arrayBaseOffset(byte[].class);
  private static final boolean SWAPS = ByteOrder.nativeOrder() != ByteOrder.LITTLE_ENDIAN;

  private Words() {}

  /** The eight bytes at a position, which must all lie within the array. */
  public static long get(byte[] bytes, int at) {
    if (HAS_HANDLES) {
      return (long) LONGS.get(bytes, at);
    }
    if (at < 0 || at > bytes.length - Long.BYTES) {
      throw new ArrayIndexOutOfBoundsException(at);
    }
    long word = UNSAFE.getLong(bytes, BASE + at);
    return SWAPS ? Long.reverseBytes(word) : word;
  }

  public static void put(byte[] bytes, int at, long word) {
    if (HAS_HANDLES) {
      LONGS.set(bytes, at, word);
    } else if (at < 0 || at > bytes.length - Long.BYTES) {
      throw new ArrayIndexOutOfBoundsException(at);
    } else {
      UNSAFE.putLong(bytes, BASE + at, SWAPS ? Long.reverseBytes(word) : word);
    }
  }

  /** The int that {@link #putInt} has stored at a position. */
  public static int getInt(byte[] bytes, int at) {
    if (HAS_HANDLES) {
      return (int) INTS.get(bytes, at);
    }
    return UNSAFE.getInt(bytes, intOffset(bytes, at));
  }

  /** Stores an int in four bytes, in no promised order. */
  public static void putInt(byte[] bytes, int at, int value) {
    if (HAS_HANDLES) {
      INTS.set(bytes, at, value);
    } else {
      UNSAFE.putInt(bytes, intOffset(bytes, at), value);
    }
  }

  private static long intOffset(byte[] bytes, int at) {
    if (at < 0 || at > bytes.length - Integer.BYTES) {
      throw new ArrayIndexOutOfBoundsException(at);
    }
    return BASE + at;
  }

  static Unsafe unsafe() {
    try {
      Field field = Unsafe.class.getDeclaredField("theUnsafe");
      field.setAccessible(true);
      return (Unsafe) field.get(null);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("this JVM has no sun.misc.Unsafe", e);
    }
  }
}
