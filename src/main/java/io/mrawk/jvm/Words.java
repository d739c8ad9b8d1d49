package io.mrawk.jvm;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Field;
import java.nio.ByteOrder;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import sun.misc.Unsafe;

/**
 * Reads and writes several bytes of an array with one instruction. The first byte is the lowest.
 * Each method picks its way itself, since a call more would use up the JIT's depth of inlining.
 */
@SuppressWarnings("NullAway") // There is either UNSAFE or the handles.
public final class Words {
  /** From this Java on, Unsafe is on its way out. */
  private static final int FIRST_WITHOUT_UNSAFE = 23;

  private static final int TWO = 2 * Long.BYTES;

  private static final Unsafe UNSAFE = JavaVersion.FEATURE < 9 ? unsafe() : unsafeIfFit();
  private static final boolean HAS_HANDLES = UNSAFE == null;
  private static final boolean HAS_QUICK_CHECK = JavaVersion.FEATURE >= 9;
  private static final VarHandle LONGS =
      HAS_HANDLES
          ? MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN)
          : null;
  private static final VarHandle INTS =
      HAS_HANDLES
          ? MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN)
          : null;
  private static final long BASE = HAS_HANDLES ? 0 : UNSAFE.arrayBaseOffset(byte[].class);
  private static final boolean SWAPS = ByteOrder.nativeOrder() != ByteOrder.LITTLE_ENDIAN;

  private Words() {}

  /** The eight bytes at a position, which must all lie within the array. */
  public static long get(byte[] bytes, int at) {
    if (HAS_HANDLES) {
      return (long) LONGS.get(bytes, at);
    }
    if (HAS_QUICK_CHECK) {
      Objects.checkIndex(at, bytes.length - (Long.BYTES - 1));
    } else if (at < 0 || at > bytes.length - Long.BYTES) {
      throw new ArrayIndexOutOfBoundsException(at);
    }
    long word = UNSAFE.getLong(bytes, BASE + at);
    return SWAPS ? Long.reverseBytes(word) : word;
  }

  public static void put(byte[] bytes, int at, long word) {
    if (HAS_HANDLES) {
      LONGS.set(bytes, at, word);
      return;
    }
    if (HAS_QUICK_CHECK) {
      Objects.checkIndex(at, bytes.length - (Long.BYTES - 1));
    } else if (at < 0 || at > bytes.length - Long.BYTES) {
      throw new ArrayIndexOutOfBoundsException(at);
    }
    UNSAFE.putLong(bytes, BASE + at, SWAPS ? Long.reverseBytes(word) : word);
  }

  /** The eight bytes at a position, with zeros for those past the array's end. */
  public static long padded(byte[] bytes, int at) {
    int last = bytes.length - Long.BYTES;
    if ((at | last | (last - at)) < 0) {
      return lastBytes(bytes, at);
    }
    if (HAS_HANDLES) {
      return (long) LONGS.get(bytes, at);
    }
    long word = UNSAFE.getLong(bytes, BASE + at);
    return SWAPS ? Long.reverseBytes(word) : word;
  }

  private static long lastBytes(byte[] bytes, int at) {
    long word = 0;
    for (int i = bytes.length - 1; i >= at; i--) {
      word = word << Byte.SIZE | (bytes[i] & 0xFF);
    }
    return word;
  }

  /**
   * Copies 16 bytes and returns true, if both arrays have them and {@code spare} is not negative.
   * All that takes one branch, since most strings that a script prints or joins come this way.
   */
  public static boolean copyTwo(byte[] source, int from, byte[] target, int at, int spare) {
    int lastFrom = source.length - TWO;
    int lastAt = target.length - TWO;
    if ((from | at | spare | lastFrom | lastAt | (lastFrom - from) | (lastAt - at)) < 0) {
      return false;
    }
    if (HAS_HANDLES) {
      long second = (long) LONGS.get(source, from + Long.BYTES);
      LONGS.set(target, at, (long) LONGS.get(source, from));
      LONGS.set(target, at + Long.BYTES, second);
    } else {
      long second = UNSAFE.getLong(source, BASE + from + Long.BYTES);
      UNSAFE.putLong(target, BASE + at, UNSAFE.getLong(source, BASE + from));
      UNSAFE.putLong(target, BASE + at + Long.BYTES, second);
    }
    return true;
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

  /**
   * A handle is as fast in the end, but it is ten calls deep, and the JIT compiles them at each
   * use. Some 32-bit processors cannot read a word at every position.
   */
  static @Nullable Unsafe unsafeIfFit() {
    try {
      return JavaVersion.FEATURE < FIRST_WITHOUT_UNSAFE
              && System.getProperty("os.arch").endsWith("64")
          ? unsafe()
          : null;
    } catch (RuntimeException | LinkageError withheld) {
      return null;
    }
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
