package io.mrawk.runtime.value;

import io.mrawk.jvm.Words;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.Bytes;
import io.mrawk.text.Language;
import io.mrawk.text.MemoryLimit;
import io.mrawk.text.Str;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Keys that one thread has worked out for another to look up, in the form that an array holds them
 * in. With many at hand, their cache misses can overlap; a script waits for each by itself.
 *
 * <p>An entry is made in two steps: its key is added, and then it is ended with the slot of its
 * array and perhaps an amount to add there.
 */
public final class KeyBatch {
  /** So many keys' places fit in the nearest cache. */
  public static final int MOST_PREFETCHED = 256;

  /** A smaller array is in a cache anyway. */
  public static final int WORTH_PREFETCHING = 4096;

  /** Set in the second word of a key that came from input, and so may be a numeric string. */
  private static final long INPUT = Long.MIN_VALUE;

  /** Two for the key, one for its label and one for the amount. */
  private static final int WORDS = 4;

  /** A label is the key's hash, this bit above it, and then the slot. */
  private static final long NO_AMOUNT = 1L << Integer.SIZE;

  private static final int SLOT_SHIFT = Integer.SIZE + 1;

  /** For long text, a key's first word is where it lies in {@link #longTexts}, after its hash. */
  private long[] words = new long[WORDS * 64];

  private final ByteBuilder longTexts = new ByteBuilder();
  private final int[] hashes = new int[MOST_PREFETCHED];
  private int size;

  /** The short key that {@link #lookUp} has last found, with its words and its slot. */
  private int lastIndex = -1;

  private long lastFirst;
  private long lastSecond;
  private int lastSlot;

  /** The same for any other key. */
  private int lastLongIndex;

  private int lastLongSlot;

  public int size() {
    return size;
  }

  /** About how much memory the entries take. */
  public long bytes() {
    return (long) WORDS * Long.BYTES * size + longTexts.length();
  }

  public void clear() {
    size = 0;
    lastIndex = -1;
    longTexts.setLength(0);
  }

  /** Whether it must {@link #grow} before another key is added. */
  public boolean isFull() {
    return WORDS * size == words.length;
  }

  public void grow() {
    MemoryLimit.claim(2L * Long.BYTES * words.length);
    words = Arrays.copyOf(words, 2 * words.length);
  }

  public void add(long integer) {
    add(integer, KeyTable.INTEGER);
  }

  /** Adds a key of an array that is indexed directly, and so needs no hash. */
  public void addIndex(int index) {
    add(index, KeyTable.INTEGER, 0);
  }

  public void add(Str key) {
    add(key.bytes, key.start, key.end, key instanceof InputStr);
  }

  public void add(byte[] bytes, int from, int to, boolean isInput) {
    long mark = isInput ? INPUT : 0;
    int length = to - from;
    long integer = IntegerKey.parse(bytes, from, to);
    if (integer != IntegerKey.NOT_INTEGER) {
      add(integer, KeyTable.INTEGER | mark);
    } else if (length <= KeyTable.LONGEST_INLINE) {
      add(KeyTable.firstWord(bytes, from, length), KeyTable.secondWord(bytes, from, length) | mark);
    } else {
      long second = KeyTable.LONG_TEXT | length;
      long hash = Bytes.hash(bytes, from, to);
      add((long) longTexts.length() + Long.BYTES, second | mark, KeyTable.hash(hash, second));
      longTexts.appendWord(hash, Long.BYTES);
      longTexts.append(bytes, from, to);
    }
  }

  private void add(long first, long second) {
    add(first, second, KeyTable.hash(first, second & ~INPUT));
  }

  private void add(long first, long second, int hash) {
    int at = WORDS * size;
    words[at] = first;
    words[at + 1] = second;
    words[at + 2] = Integer.toUnsignedLong(hash);
  }

  public void endWithAmount(int slot, double amount) {
    int at = WORDS * size++;
    words[at + 2] |= (long) slot << SLOT_SHIFT;
    words[at + 3] = Double.doubleToRawLongBits(amount);
  }

  public void end(int slot) {
    words[WORDS * size++ + 2] |= (long) slot << SLOT_SHIFT | NO_AMOUNT;
  }

  public int slot(int index) {
    return (int) (words[WORDS * index + 2] >>> SLOT_SHIFT);
  }

  public boolean hasAmount(int index) {
    return (words[WORDS * index + 2] & NO_AMOUNT) == 0;
  }

  public void addToAmount(int index, double more) {
    words[WORDS * index + 3] = Double.doubleToRawLongBits(amount(index) + more);
  }

  /** Adds a whole entry of another batch. */
  public void copy(KeyBatch other, int index) {
    if (isFull()) {
      grow();
    }
    int at = WORDS * size++;
    System.arraycopy(other.words, WORDS * index, words, at, WORDS);
    if ((words[at + 1] & ~INPUT) > KeyTable.INTEGER) {
      int start = (int) words[at];
      words[at] = (long) longTexts.length() + Long.BYTES;
      longTexts.append(other.longTexts.array(), start - Long.BYTES, start + (int) words[at + 1]);
    }
  }

  public double amount(int index) {
    return Double.longBitsToDouble(words[WORDS * index + 3]);
  }

  /**
   * Loads the places in an array of those keys that are for its slot. They are picked out first,
   * since the fewer instructions lie between two loads, the more loads overlap. The caller must use
   * the result, or nothing is loaded.
   */
  public long prefetch(int from, int to, int slot, AwkArray array) {
    int count = 0;
    for (int index = from; index < to; index++) {
      hashes[count] = (int) words[WORDS * index + 2];
      count += ((slot(index) ^ slot) - 1) >>> (Integer.SIZE - 1);
    }
    return array.prefetch(hashes, count);
  }

  /**
   * Adds amounts for as long as their elements exist and hold numbers, and returns the first entry
   * that is left. That is most of a merge, so the loop calls nothing that would slow it down.
   */
  public int addToNumbers(int from, int to, @Nullable AwkArray[] arrays) {
    for (int index = from; index < to; index++) {
      int at = WORDS * index;
      long label = words[at + 2];
      AwkArray array = arrays[(int) (label >>> SLOT_SHIFT)];
      if ((label & NO_AMOUNT) != 0 || array == null) {
        return index;
      }
      int cell = find(index, array);
      if (cell == AwkArray.ABSENT || !array.isNumber(cell)) {
        return index;
      }
      array.setPlainNumber(cell, array.plainNumberAt(cell) + amount(index));
    }
    return to;
  }

  /**
   * A key's cell if {@link #lookUp} has just found that key in the same slot, and otherwise ABSENT.
   * Arrays that were given the same keys have them in the same slots.
   */
  public int cellIfAsLast(int index, AwkArray array) {
    return index == lastIndex ? array.cellIfAt(lastSlot, lastFirst, lastSecond) : AwkArray.ABSENT;
  }

  /** As {@link #cell}, and notes where the key was found. */
  public int lookUp(int index, AwkArray array, boolean create, Language language) {
    int cell = find(index, array);
    if (cell == AwkArray.ABSENT) {
      return lookUpOther(index, array, create, language);
    }
    lastIndex = index;
    lastSlot = AwkArray.slotOf(cell);
    lastFirst = words[WORDS * index];
    lastSecond = words[WORDS * index + 1] & ~INPUT;
    return cell;
  }

  /**
   * For a key that is long or missing. Long text has to be compared even in the slot that it had.
   */
  private int lookUpOther(int index, AwkArray array, boolean create, Language language) {
    long second = words[WORDS * index + 1] & ~INPUT;
    int start = (int) words[WORDS * index];
    int cell =
        second > KeyTable.INTEGER && index == lastLongIndex
            ? array.cellIfAt(lastLongSlot, longTexts.array(), start, start + (int) second)
            : AwkArray.ABSENT;
    cell = cell == AwkArray.ABSENT ? cell(index, array, create, language) : cell;
    lastLongIndex = index;
    lastLongSlot = AwkArray.slotOf(cell);
    return cell;
  }

  /**
   * A key's cell if the key is short and present, as most are. This much is small enough to inline.
   */
  private int find(int index, AwkArray array) {
    int at = WORDS * index;
    return array.findShortKey(words[at], words[at + 1] & ~INPUT, (int) words[at + 2]);
  }

  /** A key's cell in an array; see {@link AwkArray#cell(long, boolean)}. */
  public int cell(int index, AwkArray array, boolean create, Language language) {
    long first = words[WORDS * index];
    long second = words[WORDS * index + 1] & ~INPUT;
    int before = array.size();
    int cell;
    if (second < KeyTable.INTEGER) {
      cell = array.cellOfWords(first, second, (int) words[WORDS * index + 2], create);
    } else if (second == KeyTable.INTEGER) {
      cell = array.cell(first, create);
    } else {
      long hash = Words.get(longTexts.array(), (int) first - Long.BYTES);
      cell =
          array.cellOfLongText(
              longTexts.array(), (int) first, (int) first + (int) second, hash, create);
    }
    if (array.size() != before && words[WORDS * index + 1] < 0) {
      array.addedBy(cell, key(index), language);
    }
    return cell;
  }

  /** A key as text of its own, with its type. */
  public Str key(int index) {
    long first = words[WORDS * index];
    long second = words[WORDS * index + 1] & ~INPUT;
    Str text;
    if (second <= KeyTable.INTEGER) {
      text =
          second == KeyTable.INTEGER
              ? Keys.textOf(first).plain()
              : KeyTable.inlineText(first, second);
    } else {
      text = new Str(longTexts.array(), (int) first, (int) first + (int) second).copy();
    }
    return words[WORDS * index + 1] < 0 ? new InputStr(text) : text;
  }
}
