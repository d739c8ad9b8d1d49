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
  /** Up to this many bytes, scanning afresh beats looking for an index. */
  private static final int SHORT = 48;

  /** The index of a smaller array is cheaper to make again than to keep. */
  private static final int WORTH_KEEPING = 512;

  private static final int RECENT = 4;

  private final boolean utf8;
  private final byte[][] recentArrays = new byte[RECENT][];
  private final CharacterIndex[] recentIndexes = new CharacterIndex[RECENT];
  private @Nullable Map<byte[], CharacterIndex> kept;
  private int oldest;

  public Characters(boolean utf8) {
    this.utf8 = utf8;
  }

  public int length(Str text) {
    return text.length() <= SHORT || !utf8 ? count(text, text.end) : indexFor(text).length();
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
    int counted = count < length ? to : from;
    if (utf8
        && !(counted - text.start <= SHORT && Bytes.isAscii(text.bytes, text.start, counted))) {
      from = indexOf(text, skip);
      to = count < text.end - from ? indexOf(text, (long) skip + count) : text.end;
    }
    return new Str(text.bytes, from, to);
  }

  private int indexOf(Str text, long position) {
    if (position >= text.length()) {
      return text.end;
    }
    return position <= SHORT / 4 || text.length() <= SHORT
        ? Utf8.advance(text.bytes, text.start, text.end, (int) position)
        : indexFor(text).seek(text.bytes, (int) position);
  }

  private CharacterIndex indexFor(Str text) {
    for (int i = 0; i < RECENT; i++) {
      if (recentArrays[i] == text.bytes) {
        return recentIndexes[i].select(text);
      }
    }
    oldest = (oldest + 1) % RECENT;
    recentIndexes[oldest] =
        text.bytes.length < WORTH_KEEPING ? new CharacterIndex() : keptIndex(text.bytes);
    recentArrays[oldest] = text.bytes;
    return recentIndexes[oldest].select(text);
  }

  private CharacterIndex keptIndex(byte[] bytes) {
    if (kept == null) {
      kept = new WeakHashMap<>();
    }
    CharacterIndex index = kept.get(bytes);
    if (index == null) {
      index = new CharacterIndex();
      kept.put(bytes, index);
    }
    return index;
  }

  /** Drops the indexes, which are made again if they are needed. */
  public void forget() {
    kept = null;
    Arrays.fill(recentArrays, null);
  }
}
