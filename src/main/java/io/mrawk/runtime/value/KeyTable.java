package io.mrawk.runtime.value;

import io.mrawk.jvm.Words;
import io.mrawk.text.Bytes;
import io.mrawk.text.Language;
import io.mrawk.text.MemoryLimit;
import io.mrawk.text.Str;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * An array's keys, by open addressing. No single key is removed; the array builds a new table when
 * this one is full.
 *
 * <p>A slot is three words: two for the key, and a <em>cell</em> for the array's value, so that a
 * lookup costs one cache miss. An integer, or text of up to 15 bytes, lies wholly within the two.
 * Longer text is its hash and length, with the bytes kept aside. The top byte of the second word
 * tells these apart, and is zero in a free slot.
 */
final class KeyTable {
  static final int ABSENT = -1;
  static final int SLOT_WORDS = 3;

  static final int LONGEST_INLINE = 15;

  /** Scripts refill an array for each record, which should not mean growing it each time. */
  static final int FIRST_KEYS = 16;

  private static final int KIND_SHIFT = 56;
  static final long INTEGER = 17L << KIND_SHIFT;
  static final long LONG_TEXT = 18L << KIND_SHIFT;
  private static final byte[][] NO_TEXTS = {};

  /** Up to this many slots a table stays half empty for speed; beyond it, memory matters more. */
  private static final int SPARSE_SLOTS = 1 << 20;

  final long[] words;

  private final int mask;

  /** The keys' cells in the order of their arrival. */
  private final int[] arrivals;

  private byte[][] longTexts = NO_TEXTS;

  /** By slot, whether the key was a numeric string when it was added. Most tables have none. */
  private boolean @Nullable [] numericInputs;

  private int count;

  /** How many of the array's present keys are text. */
  private int textCount;

  /** A table with room for at least this many keys. */
  KeyTable(int keys) {
    int slots = 8;
    while (capacity(slots) < keys) {
      slots *= 2;
    }
    // With the tables of arrivals and of values.
    MemoryLimit.claim((SLOT_WORDS + 1L) * Long.BYTES * slots);
    mask = slots - 1;
    words = new long[SLOT_WORDS * slots];
    arrivals = new int[capacity(slots)];
  }

  private static int capacity(int slots) {
    return slots <= SPARSE_SLOTS ? slots / 2 : slots / 4 * 3;
  }

  /** A loop over the keys shares the table with its array, or outlasts it. */
  void addTo(HeldBytes held) {
    if (!held.isNew(this, words.length)) {
      return;
    }
    held.add((long) Long.BYTES * words.length);
    held.add(3L * HeldBytes.OVERHEAD + (long) Integer.BYTES * arrivals.length);
    held.addValues(longTexts);
  }

  int count() {
    return count;
  }

  /** Whether its array keeps it when it is emptied. No loop may then depend on its slots. */
  boolean isReusable() {
    return count <= FIRST_KEYS;
  }

  /** Frees every slot, with its cell, and returns this table. */
  KeyTable cleared() {
    while (count > 0) {
      int cell = arrivals[--count];
      words[cell - 2] = 0;
      words[cell - 1] = 0;
      words[cell] = AwkArray.VACANT;
    }
    longTexts = NO_TEXTS;
    numericInputs = null;
    textCount = 0;
    return this;
  }

  boolean isFull() {
    return count == arrivals.length;
  }

  boolean hasText() {
    return textCount > 0;
  }

  /** The cell of the key that arrived at this position. */
  int arrival(int position) {
    return arrivals[position];
  }

  /** The largest present key, or Long.MAX_VALUE if any of them cannot be a plain index. */
  long largestIndex() {
    long largest = hasText() ? Long.MAX_VALUE : 0;
    for (int i = 0; i < count && largest != Long.MAX_VALUE; i++) {
      int cell = arrivals[i];
      if (words[cell] != AwkArray.VACANT) {
        long key = integer(cell);
        largest = key < 0 || isNumericInput(cell) ? Long.MAX_VALUE : Math.max(largest, key);
      }
    }
    return largest;
  }

  /** Whether no key has arrived after that of this cell. */
  boolean isNewest(int cell) {
    return arrivals[count - 1] == cell;
  }

  /** The key's cell. A missing key is added if {@code add} says so, else is {@link #ABSENT}. */
  int cell(long key, boolean add) {
    return probe(key, INTEGER, hash(key, INTEGER), add);
  }

  int cell(byte[] bytes, int from, int to, boolean add) {
    int length = to - from;
    if (length > LONGEST_INLINE) {
      return probeLongText(bytes, from, to, Bytes.hash(bytes, from, to), add);
    }
    long first = firstWord(bytes, from, length);
    long second = secondWord(bytes, from, length);
    return probe(first, second, hash(first, second), add);
  }

  /** The cell of a slot, which may be another table's, if it has an element with this key. */
  int cellIfAt(int slot, byte[] bytes, int from, int to) {
    int length = to - from;
    if (length <= LONGEST_INLINE) {
      return cellIfAt(slot, firstWord(bytes, from, length), secondWord(bytes, from, length));
    }
    int cell = cellIfAt(slot, words[SLOT_WORDS * (slot & mask)], LONG_TEXT | length);
    return cell != ABSENT && Bytes.same(longTexts[slot & mask], 0, bytes, from, length)
        ? cell
        : ABSENT;
  }

  int cellIfAt(int slot, long first, long second) {
    int at = SLOT_WORDS * (slot & mask);
    return words[at + 2] != AwkArray.VACANT && ((words[at] ^ first) | (words[at + 1] ^ second)) == 0
        ? at + 2
        : ABSENT;
  }

  static long firstWord(byte[] bytes, int from, int length) {
    return Words.padded(bytes, from) & Bytes.lowMask(length);
  }

  static long secondWord(byte[] bytes, int from, int length) {
    return (Words.padded(bytes, from + Long.BYTES) & Bytes.highMask(length))
        | (length + 1L) << KIND_SHIFT;
  }

  /** Loads the slots at which searches for keys with these hashes start. */
  long prefetch(int[] hashes, int count) {
    long loaded = 0;
    for (int i = 0; i < count; i++) {
      int at = SLOT_WORDS * (hashes[i] & mask);
      // A slot may lie across two lines of the cache.
      loaded += words[at] + words[at + 2];
    }
    for (int i = 0; i < count && longTexts.length > 0; i++) {
      byte[] text = longTexts[hashes[i] & mask];
      loaded += text == null ? 0 : text[LONGEST_INLINE];
    }
    return loaded;
  }

  int probe(long first, long second, int hash, boolean add) {
    for (int slot = hash; ; slot++) {
      int at = SLOT_WORDS * (slot & mask);
      if (((words[at] ^ first) | (words[at + 1] ^ second)) == 0) {
        return at + 2;
      }
      if (words[at + 1] == 0) {
        return add ? add(at, first, second) : ABSENT;
      }
    }
  }

  /** {@code first} is the text's hash. */
  int probeLongText(byte[] bytes, int from, int to, long first, boolean add) {
    long second = LONG_TEXT | (to - from);
    int slot = hash(first, second) & mask;
    for (; words[SLOT_WORDS * slot + 1] != 0; slot = (slot + 1) & mask) {
      int at = SLOT_WORDS * slot;
      if (words[at] == first
          && words[at + 1] == second
          && Bytes.same(longTexts[slot], 0, bytes, from, to - from)) {
        return at + 2;
      }
    }
    if (!add) {
      return ABSENT;
    }
    MemoryLimit.claim(HeldBytes.OVERHEAD + (long) (to - from));
    keepLongText(slot, Arrays.copyOfRange(bytes, from, to));
    return add(SLOT_WORDS * slot, first, second);
  }

  /** One product alone leaves runs of similar keys in clusters, which linear probing punishes. */
  static int hash(long first, long second) {
    return (int) ((Bytes.hash(first, second) * 0x9E3779B97F4A7C15L) >>> Integer.SIZE);
  }

  private void keepLongText(int slot, byte[] text) {
    if (longTexts.length == 0) {
      longTexts = new byte[mask + 1][];
    }
    longTexts[slot] = text;
  }

  private int add(int at, long first, long second) {
    words[at] = first;
    words[at + 1] = second;
    arrivals[count++] = at + 2;
    return at + 2;
  }

  /** Where an element goes in another layout. Without a table, a key is its own cell. */
  static int movedCell(@Nullable KeyTable from, int cell, @Nullable KeyTable to) {
    if (from == null) {
      return to == null ? cell : to.cell(cell, true);
    }
    return to == null ? (int) from.integer(cell) : to.adopt(from, cell);
  }

  /** Adds a key of another table, which this one must lack. */
  int adopt(KeyTable other, int cell) {
    long first = other.words[cell - 2];
    long second = other.words[cell - 1];
    int slot = hash(first, second) & mask;
    while (words[SLOT_WORDS * slot + 1] != 0) {
      slot = (slot + 1) & mask;
    }
    if (second >= LONG_TEXT) {
      keepLongText(slot, other.longTexts[cell / SLOT_WORDS]);
    }
    int adopted = add(SLOT_WORDS * slot, first, second);
    noteAdded(adopted);
    if (other.isNumericInput(cell)) {
      markNumericInput(adopted);
    }
    return adopted;
  }

  /**
   * As in gawk, a key that was a numeric string comes back as one, unless the array is one of
   * integers, which have a type of their own. It is that while it has no text and its first key is
   * small. Long ids stay text, since rounding would make some equal.
   */
  void addedBy(int cell, InputStr subscript, Language language) {
    if ((hasText()
            || (count > 1 && isInteger(arrivals[0]) && !IntegerKey.fits(integer(arrivals[0]))))
        && subscript.looksNumeric(language)
        && Math.abs(subscript.whole(language)) < 0x1p53) {
      markNumericInput(cell);
    }
  }

  boolean isNumericInput(int cell) {
    return numericInputs != null && numericInputs[cell / SLOT_WORDS];
  }

  void markNumericInput(int cell) {
    if (numericInputs == null) {
      numericInputs = new boolean[mask + 1];
    }
    numericInputs[cell / SLOT_WORDS] = true;
  }

  /** Notes that the array has an element for the cell's key. */
  void noteAdded(int cell) {
    textCount += isInteger(cell) ? 0 : 1;
  }

  /** Notes that the array has deleted that element. */
  void noteRemoved(int cell) {
    textCount -= isInteger(cell) ? 0 : 1;
    if (numericInputs != null) {
      numericInputs[cell / SLOT_WORDS] = false;
    }
  }

  boolean isInteger(int cell) {
    return words[cell - 1] == INTEGER;
  }

  /** The key of a cell whose key is an integer. */
  long integer(int cell) {
    return words[cell - 2];
  }

  Str text(int cell) {
    long second = words[cell - 1];
    if (second == INTEGER) {
      return Keys.textOf(integer(cell)).plain();
    }
    if (second >= LONG_TEXT) {
      return new Str(longTexts[cell / SLOT_WORDS]);
    }
    return inlineText(words[cell - 2], second);
  }

  static Str inlineText(long first, long second) {
    byte[] bytes = new byte[2 * Long.BYTES];
    Words.put(bytes, 0, first);
    Words.put(bytes, Long.BYTES, second);
    return new Str(bytes, 0, (int) (second >>> KIND_SHIFT) - 1);
  }
}
