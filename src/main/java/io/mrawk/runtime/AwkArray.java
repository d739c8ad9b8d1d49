package io.mrawk.runtime;

import io.mrawk.text.LimitException;
import io.mrawk.text.Str;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * An associative array. An element is reached through its <em>cell</em>, a number that holds until
 * the next key is added or removed.
 *
 * <p>While all keys are small integers the key is the cell. Any other key brings in a {@link
 * KeyTable}. Text that spells an integer is that integer, so {@code a[1]} and {@code a["1"]} agree.
 */
public final class AwkArray {
  public static final int ABSENT = KeyTable.ABSENT;

  /** Integers of up to this many digits are keys as numbers; longer ones are text. */
  private static final int INTEGER_DIGITS = 18;

  private static final double INTEGER_BOUND = 1e18;
  private static final long NOT_INTEGER = Long.MIN_VALUE;
  private static final int MAX_SIZE = 1 << 28;
  private static final int SMALLEST_CAPACITY = 8;

  /** Direct indexing may leave this many cells for each element, and a few more. */
  private static final int CELLS_PER_ELEMENT = 8;

  private static final int FREE_CELLS = 64;
  private static final @Nullable Object[] NO_VALUES = {};
  private static final double[] NO_NUMBERS = {};

  private final boolean nested;
  private @Nullable KeyTable table;

  /** Null marks a cell with no element. */
  private @Nullable Object[] values = NO_VALUES;

  private double[] numbers = NO_NUMBERS;
  private int size;

  public AwkArray() {
    this(false);
  }

  /** A nested array is an element of another, so a script may hold any number of them. */
  public AwkArray(boolean nested) {
    this.nested = nested;
  }

  public boolean isNested() {
    return nested;
  }

  public int size() {
    return size;
  }

  /** Whether a number serves as a key as it is, with no need to format it. */
  public static boolean isIntegerKey(double number) {
    return (long) number == number && Math.abs(number) < INTEGER_BOUND;
  }

  /** The key's cell. A missing element is made if {@code create} says so, else is ABSENT. */
  public int cell(long key, boolean create) {
    KeyTable keys = table;
    if (keys == null && key >= 0 && key < values.length) {
      return occupy((int) key, create);
    }
    if (keys != null && keys.count() < values.length) {
      return occupy(keys.entry(key, create), create);
    }
    return cellWhenFull(key, create);
  }

  public int cell(Str key, boolean create) {
    return cell(key.bytes, key.start, key.end, create);
  }

  public int cell(byte[] bytes, int from, int to, boolean create) {
    if (from < to && bytes[from] <= '9' && bytes[from] >= '-') {
      long integer = integerKey(bytes, from, to);
      if (integer != NOT_INTEGER) {
        return cell(integer, create);
      }
    }
    KeyTable keys = table;
    if (keys == null && !create) {
      return ABSENT;
    }
    if (keys == null || (create && keys.count() == values.length)) {
      keys = rehash();
    }
    return occupy(keys.entry(bytes, from, to, create), create);
  }

  private static long integerKey(byte[] bytes, int from, int to) {
    boolean negative = bytes[from] == '-';
    int first = negative ? from + 1 : from;
    if (first == to || to - first > INTEGER_DIGITS || (bytes[first] == '0' && to - from > 1)) {
      return NOT_INTEGER;
    }
    long value = 0;
    for (int at = first; at < to; at++) {
      int digit = bytes[at] - '0';
      if (digit < 0 || digit > 9) {
        return NOT_INTEGER;
      }
      value = value * 10 + digit;
    }
    return negative ? -value : value;
  }

  private int occupy(int cell, boolean create) {
    if (cell == ABSENT || values[cell] != null) {
      return cell;
    }
    if (!create) {
      return ABSENT;
    }
    values[cell] = Tag.UNTYPED;
    size++;
    return cell;
  }

  private int cellWhenFull(long key, boolean create) {
    if (!create) {
      return table == null ? ABSENT : occupy(table.entry(key, false), false);
    }
    long largest = key < 0 ? Long.MAX_VALUE : Math.max(key, largestIndex());
    if (largest < Math.min((long) CELLS_PER_ELEMENT * size + FREE_CELLS, MAX_SIZE)) {
      indexDirectly((int) largest + 1);
      return occupy((int) key, true);
    }
    return occupy(rehash().entry(key, true), true);
  }

  /** The largest key in the table, or Long.MAX_VALUE if any key cannot be an index. */
  private long largestIndex() {
    KeyTable keys = table;
    if (keys == null) {
      return 0;
    }
    long largest = keys.hasText() ? Long.MAX_VALUE : 0;
    for (int entry = 0; entry < keys.count() && largest != Long.MAX_VALUE; entry++) {
      if (values[entry] != null) {
        long key = keys.integer(entry);
        largest = key < 0 ? Long.MAX_VALUE : Math.max(largest, key);
      }
    }
    return largest;
  }

  private void indexDirectly(int cells) {
    int capacity = Math.max(SMALLEST_CAPACITY, cells + cells / 2);
    KeyTable keys = table;
    if (keys == null) {
      values = Arrays.copyOf(values, capacity);
      numbers = Arrays.copyOf(numbers, capacity);
      return;
    }
    @Nullable Object[] movedValues = new Object[capacity];
    double[] movedNumbers = new double[capacity];
    for (int entry = 0; entry < keys.count(); entry++) {
      if (values[entry] != null) {
        movedValues[(int) keys.integer(entry)] = values[entry];
        movedNumbers[(int) keys.integer(entry)] = numbers[entry];
      }
    }
    table = null;
    values = movedValues;
    numbers = movedNumbers;
  }

  /** Moves the elements to a table with room for as many again, leaving deleted keys behind. */
  private KeyTable rehash() {
    if (size >= MAX_SIZE) {
      throw new LimitException("an array has reached the limit of " + MAX_SIZE + " elements");
    }
    int capacity = Math.min(MAX_SIZE, Math.max(SMALLEST_CAPACITY, 2 * size));
    KeyTable moved = new KeyTable(capacity);
    @Nullable Object[] movedValues = new Object[capacity];
    double[] movedNumbers = new double[capacity];
    for (int cell = 0; cell < values.length; cell++) {
      if (values[cell] != null) {
        int entry = table == null ? moved.entry(cell, true) : moved.adopt(table, cell);
        movedValues[entry] = values[cell];
        movedNumbers[entry] = numbers[cell];
      }
    }
    table = moved;
    values = movedValues;
    numbers = movedNumbers;
    return moved;
  }

  @SuppressWarnings("NullAway") // A cell that was just looked up holds an element.
  public Object valueAt(int cell) {
    return values[cell];
  }

  public double numberAt(int cell) {
    return numbers[cell];
  }

  public Str keyAt(int cell) {
    return table == null ? Keys.textOf(cell) : table.text(cell);
  }

  /** Stores the value as it is; see {@link Str#compact}. */
  public void setValue(int cell, Object value) {
    values[cell] = value;
  }

  public void setNumber(int cell, double number) {
    numbers[cell] = number;
  }

  public Value get(int cell) {
    return new Value(valueAt(cell), numbers[cell]);
  }

  public @Nullable Value get(String key) {
    int cell = cell(Str.of(key), false);
    return cell == ABSENT ? null : get(cell);
  }

  public void set(int cell, Value value) {
    values[cell] = value.content() instanceof Str text ? text.compact() : value.content();
    numbers[cell] = value.number();
  }

  public void put(Str key, Value value) {
    set(cell(key, true), value);
  }

  public void put(long key, Value value) {
    set(cell(key, true), value);
  }

  public void remove(int cell) {
    if (cell != ABSENT) {
      values[cell] = null;
      size--;
    }
  }

  public void clear() {
    table = null;
    values = NO_VALUES;
    numbers = NO_NUMBERS;
    size = 0;
  }

  /** Leaves the keys 1 to {@code count}, whose cells the caller must then set. */
  public void resetToList(int count) {
    if (table != null
        || values.length <= count
        || values.length > (long) CELLS_PER_ELEMENT * count + FREE_CELLS) {
      clear();
      indexDirectly(count + 1);
    } else {
      values[0] = null;
      Arrays.fill(values, count + 1, values.length, null);
    }
    size = count;
  }

  /** Ascending if all keys are integers; otherwise in the order in which they were added. */
  public Keys keys() {
    if (values.length > 2L * CELLS_PER_ELEMENT * size + 2 * FREE_CELLS) {
      rehash();
    }
    int[] cells = new int[size];
    for (int cell = 0, found = 0; found < size; cell++) {
      if (values[cell] != null) {
        cells[found++] = cell;
      }
    }
    KeyTable keys = table;
    if (keys != null && keys.hasText()) {
      return Keys.of(keys, cells);
    }
    long[] integers = new long[size];
    for (int i = 0; i < size; i++) {
      integers[i] = keys == null ? cells[i] : keys.integer(cells[i]);
    }
    if (keys != null) {
      Arrays.sort(integers);
    }
    return Keys.of(integers);
  }
}
