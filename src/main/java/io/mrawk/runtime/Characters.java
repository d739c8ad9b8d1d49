package io.mrawk.runtime;

import io.mrawk.text.Bytes;
import io.mrawk.text.Str;
import io.mrawk.text.Utf8;
import java.util.Arrays;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Turns character positions into byte positions for one run, at a cost that does not grow with the
 * length of the strings, their number or the order of access.
 */
public final class Characters {
  /** Up to this many bytes, testing for ASCII beats looking for an index. */
  private static final int SHORT = 48;

  /** Up to this many characters, stepping over them does. */
  private static final int FEW = 6;

  /** The index of a smaller array is cheaper to make again than to keep. */
  private static final int WORTH_KEEPING = 512;

  /**
   * Most arrays are asked about once, and each that is kept costs the collector a weak reference.
   * So one is kept for every so many bytes, and an array that keeps coming back soon gets its turn.
   */
  private static final int BYTES_PER_KEPT = 16 << 10;

  private static final int RECENT = 4;

  private final boolean utf8;
  private final byte[][] recentArrays = new byte[RECENT][];
  private final CharacterIndex[] recentIndexes = new CharacterIndex[RECENT];
  private @Nullable Map<byte[], CharacterIndex> kept;
  private int newest;
  private long bytesSinceKept;

  public Characters(boolean utf8) {
    this.utf8 = utf8;
  }

  public int length(Str text) {
    if (!utf8 || isShortAscii(text, text.end)) {
      return text.length();
    }
    // A loop over a string's characters asks again in each round, while a word is asked about once.
    return text.length() > SHORT || recentArrays[newest] == text.bytes
        ? indexFor(text).length()
        : count(text, text.end);
  }

  private static boolean isShortAscii(Str text, int end) {
    return end - text.start <= SHORT && Bytes.isAscii(text.bytes, text.start, end);
  }

  /** The number of characters before an index into the text's array. */
  public int count(Str text, int end) {
    return count(text.bytes, text.start, end);
  }

  public int count(byte[] bytes, int from, int to) {
    return utf8 ? Utf8.count(bytes, from, to) : to - from;
  }

  /** At most {@code count} characters after the first {@code skip}; neither is negative. */
  public Str substring(Str text, int skip, int count) {
    int length = text.length();
    int from = text.start + Math.min(skip, length);
    int to = count < text.end - from ? from + count : text.end;
    if (utf8 && !isShortAscii(text, count < length ? to : from)) {
      from = skip <= FEW ? Utf8.advance(text.bytes, text.start, text.end, skip) : seek(text, skip);
      to =
          count <= FEW
              ? Utf8.advance(text.bytes, from, text.end, count)
              : seek(text, (long) skip + count);
    }
    return new Str(text.bytes, from, to);
  }

  private int seek(Str text, long position) {
    return position >= text.length() ? text.end : indexFor(text).seek(text.bytes, (int) position);
  }

  private CharacterIndex indexFor(Str text) {
    for (int i = 0; i < RECENT; i++) {
      if (recentArrays[i] == text.bytes) {
        return recentIndexes[i].select(text);
      }
    }
    newest = (newest + 1) % RECENT;
    recentIndexes[newest] =
        text.bytes.length < WORTH_KEEPING ? new CharacterIndex() : keptIndex(text.bytes);
    recentArrays[newest] = text.bytes;
    return recentIndexes[newest].select(text);
  }

  private CharacterIndex keptIndex(byte[] bytes) {
    if (kept == null) {
      kept = new WeakHashMap<>();
    }
    CharacterIndex index = kept.get(bytes);
    if (index == null) {
      index = new CharacterIndex();
      bytesSinceKept += bytes.length;
      if (bytesSinceKept >= BYTES_PER_KEPT) {
        bytesSinceKept = 0;
        kept.put(bytes, index);
      }
    }
    return index;
  }

  /** Drops the indexes, which are made again if they are needed. */
  public void forget() {
    kept = null;
    Arrays.fill(recentArrays, null);
  }
}
