package io.mrawk.jvm;

import java.io.IOException;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import org.jspecify.annotations.Nullable;
import sun.misc.Unsafe;

/**
 * Reads a stretch of a file through a mapping. On some machines the kernel's own copy takes five
 * times as long, which is a quarter of a simple script's time.
 */
public final class MappedReads {
  /** A shorter read is done before a mapping has been made and undone. */
  private static final int WORTH_MAPPING = 96 << 10;

  /** The JIT compiles a method that is called often sooner than one long loop. */
  private static final int PIECE = 1 << 10;

  private static final int STEP = 4 * Long.BYTES;

  /** Null where a mapping cannot be undone at once, so that a whole file would stay mapped. */
  private static final @Nullable Unsafe UNSAFE =
      JavaVersion.FEATURE >= 9 && ByteOrder.nativeOrder() == ByteOrder.LITTLE_ENDIAN
          ? Words.unsafeIfFit()
          : null;

  @SuppressWarnings(
      "unused") // Storing the array keeps the JIT from leaving out the call that makes it.
  private static byte @Nullable [][] madeByTheJvm;

  /** Where a buffer has its address; 0 until that is needed. */
  private static volatile long addressField;

  private MappedReads() {}

  /** As {@link FileChannel#read(ByteBuffer, long)}, for a channel that is open only to read. */
  public static int read(FileChannel file, long offset, byte[] into, int at, int length)
      throws IOException {
    int count =
        UNSAFE == null || length < WORTH_MAPPING
            ? 0
            : readMapped(UNSAFE, file, offset, into, at, length);
    return count > 0 ? count : file.read(ByteBuffer.wrap(into, at, length), offset);
  }

  /** Returns 0 for any trouble, which a plain read then either avoids or reports. */
  private static int readMapped(
      Unsafe unsafe, FileChannel file, long offset, byte[] into, int at, int length) {
    try {
      int count = (int) Math.min(length, file.size() - offset);
      if (count < WORTH_MAPPING) {
        return 0;
      }
      MappedByteBuffer mapped = file.map(FileChannel.MapMode.READ_ONLY, offset, count);
      try {
        // The kernel reads ahead better for a plain read, so that takes what is still on the disk.
        if (!mapped.isLoaded()) {
          return 0;
        }
        copy(unsafe, unsafe.getLong(mapped, addressField(unsafe)), into, at, count);
        throwAnyFault(count);
      } finally {
        unsafe.invokeCleaner(mapped);
      }
      return file.size() >= offset + count ? count : 0;
    } catch (IOException | NoSuchFieldException | InternalError e) {
      return 0;
    }
  }

  private static long addressField(Unsafe unsafe) throws NoSuchFieldException {
    if (addressField == 0) {
      addressField = unsafe.objectFieldOffset(Buffer.class.getDeclaredField("address"));
    }
    return addressField;
  }

  /**
   * If a mapped page cannot be read, as when the file has been cut short, HotSpot goes on with a
   * wrong value. It throws an {@link InternalError} only when the thread next calls into the JVM,
   * and making an array of arrays whose length the JIT cannot know is always such a call.
   */
  private static void throwAnyFault(int unknown) {
    madeByTheJvm = new byte[unknown & 1][0];
  }

  /**
   * The JVM's own bulk copy is no use, since Java 17 on ARM crashes in it if the file is cut short.
   */
  private static void copy(Unsafe unsafe, long address, byte[] into, int at, int count) {
    for (int done = 0; done < count; done += PIECE) {
      copyPiece(unsafe, address, into, at, done, Math.min(done + PIECE, count));
    }
  }

  private static void copyPiece(
      Unsafe unsafe, long address, byte[] into, int at, int from, int to) {
    for (int next = from; next < to; next += STEP) {
      // The last step overlaps the one before, so that it reads nothing past the end.
      int i = Math.min(next, to - STEP);
      Words.put(into, at + i, unsafe.getLong(address + i));
      Words.put(into, at + i + 8, unsafe.getLong(address + i + 8));
      Words.put(into, at + i + 16, unsafe.getLong(address + i + 16));
      Words.put(into, at + i + 24, unsafe.getLong(address + i + 24));
    }
  }
}
