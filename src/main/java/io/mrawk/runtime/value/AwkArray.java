package io.mrawk.runtime.value;

import io.mrawk.text.Language;
import io.mrawk.text.LimitException;
import io.mrawk.text.MemoryLimit;
import io.mrawk.text.Str;
import java.util.Arrays;
import java.util.List;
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

  private static final int MAX_SIZE = 1 << 28;
  private static final int OWN_BYTES = 3 * HeldBytes.OVERHEAD;
  private static final int SMALLEST_CAPACITY = 8;

  /** Direct indexing may leave this many cells for each element, and a few more. */
  private static final int CELLS_PER_ELEMENT = 8;

  private static final int FREE_CELLS = 64;

  /**
   * A cell holds a number's bits XOR this NaN, which no arithmetic makes. That leaves the smallest
   * cell values free for the states below, and zero for a cell with no element.
   */
  private static final long NUMBER_MASK = 0x7FF4_0000_0000_0000L;

  static final long VACANT = 0;
  private static final long UNTYPED = 1;
  private static final long UNSET = 2;
  private static final long FALSE = 3;
  private static final long TRUE = 4;
  private static final long OBJECT = 5;
  private static final int STATE_BITS = 3;

  private static final long[] NO_CELLS = {};
  private static final @Nullable Object[] NO_OBJECTS = {};

  private final boolean nested;

  private @Nullable KeyTable table;
  private long[] cells = NO_CELLS;

  /** Strings and arrays by slot. An array of numbers never needs it. */
  private @Nullable Object[] objects = NO_OBJECTS;

  private int size;

  /**
   * While keys are indexed directly and arrive in ascending order, as in a list, a bound on those
   * so far. A higher key then needs no note of when it came. Otherwise this is above every cell.
   */
  private int highestInOrder = -1;

  private @Nullable LateArrivals late;

  /** The bracket that opened the JSON from which this was filled, or 0. Its keys may not tell. */
  public byte jsonBracket;

  public AwkArray() {
    this(false);
  }

  /** A nested array is an element of another, so a script may hold any number of them. */
  public AwkArray(boolean nested) {
    MemoryLimit.claim(OWN_BYTES);
    this.nested = nested;
  }

  void addTo(HeldBytes held) {
    held.add(OWN_BYTES + (table == null ? (long) Long.BYTES * cells.length : 0));
    held.add(late == null ? 0 : late.bytes());
    held.addValues(objects);
    if (table != null) {
      table.addTo(held);
    }
  }

  public boolean isNested() {
    return nested;
  }

  public int size() {
    return size;
  }

  /** The key's cell. A missing element is made if {@code create} says so, else is ABSENT. */
  public int cell(long key, boolean create) {
    KeyTable keys = table;
    if (keys == null && key >= 0 && key < cells.length) {
      return occupy((int) key, create);
    }
    int cell = keys == null ? ABSENT : keys.cell(key, create && !keys.isFull());
    return cell == ABSENT && create ? addWhenFull(key) : occupy(cell, create);
  }

  public int cell(Str key, boolean create) {
    return cell(key.bytes, key.start, key.end, create);
  }

  public int cell(byte[] bytes, int from, int to, boolean create) {
    long integer = IntegerKey.parse(bytes, from, to);
    if (integer != IntegerKey.NOT_INTEGER) {
      return cell(integer, create);
    }
    KeyTable keys = table;
    int cell = keys == null ? ABSENT : keys.cell(bytes, from, to, create && !keys.isFull());
    return occupy(cell == ABSENT && create ? rehash().cell(bytes, from, to, true) : cell, create);
  }

  /** Tells the array the subscript that has just added a cell, whose type the key may keep. */
  public void addedBy(int cell, Object subscript, Language language) {
    if (subscript instanceof InputStr input && table != null) {
      table.addedBy(cell, input, language);
    }
  }

  /** The cell of short text that is given as a {@link KeyTable} holds it. */
  int cellOfWords(long first, long second, int hash, boolean create) {
    KeyTable keys = table;
    int cell = keys == null ? ABSENT : keys.probe(first, second, hash, create && !keys.isFull());
    return occupy(
        cell == ABSENT && create ? rehash().probe(first, second, hash, true) : cell, create);
  }

  int cellOfLongText(byte[] bytes, int from, int to, long hash, boolean create) {
    KeyTable keys = table;
    return keys == null || keys.isFull()
        ? cell(bytes, from, to, create)
        : occupy(keys.probeLongText(bytes, from, to, hash, create), create);
  }

  /** The cell of an element whose key is short text or an integer. Long text is always ABSENT. */
  int findShortKey(long first, long second, int hash) {
    KeyTable keys = table;
    if (keys == null) {
      boolean isIndex = second == KeyTable.INTEGER && first >= 0 && first < cells.length;
      return occupy(isIndex ? (int) first : ABSENT, false);
    }
    return second > KeyTable.INTEGER
        ? ABSENT
        : occupy(keys.probe(first, second, hash, false), false);
  }

  /** A hint for {@link #cellIfAt}, which is good for any array that was given the same keys. */
  public static int slotOf(int cell) {
    return cell / KeyTable.SLOT_WORDS;
  }

  /** The cell of the element in a slot if it has this text as its key, and otherwise ABSENT. */
  public int cellIfAt(int slot, byte[] bytes, int from, int to) {
    return table == null ? ABSENT : table.cellIfAt(slot, bytes, from, to);
  }

  int cellIfAt(int slot, long first, long second) {
    return table == null ? ABSENT : table.cellIfAt(slot, first, second);
  }

  long prefetch(int[] hashes, int count) {
    return table == null ? 0 : table.prefetch(hashes, count);
  }

  private int occupy(int cell, boolean create) {
    if (cell == ABSENT || cells[cell] != VACANT) {
      return cell;
    }
    if (!create) {
      return ABSENT;
    }
    noteArrival(cell);
    cells[cell] = UNTYPED;
    size++;
    return cell;
  }

  private void noteArrival(int cell) {
    if (cell > highestInOrder) {
      highestInOrder = cell;
    } else {
      noteOtherArrival(cell);
    }
  }

  /** This is apart so that the path of a growing list stays small enough to inline. */
  private void noteOtherArrival(int cell) {
    if (table == null || late != null || !table.isNewest(cell)) {
      late = late == null ? new LateArrivals() : late;
      late.add(cell, cells, size);
      highestInOrder = Integer.MAX_VALUE;
    }
    if (table != null) {
      table.noteAdded(cell);
    }
  }

  private int addWhenFull(long key) {
    long largest =
        key < 0 ? Long.MAX_VALUE : Math.max(key, table == null ? 0 : table.largestIndex());
    if (largest < Math.min((long) CELLS_PER_ELEMENT * size + FREE_CELLS, MAX_SIZE)) {
      indexDirectly((int) largest + 1);
      return occupy((int) key, true);
    }
    return occupy(rehash().cell(key, true), true);
  }

  private void indexDirectly(int needed) {
    int capacity = Math.max(SMALLEST_CAPACITY, needed + needed / 2);
    MemoryLimit.claim(
        (long) capacity * (Long.BYTES + (objects.length == 0 ? 0 : HeldBytes.REFERENCE)));
    if (table == null) {
      cells = Arrays.copyOf(cells, capacity);
      objects = objects.length == 0 ? objects : Arrays.copyOf(objects, capacity);
    } else {
      moveTo(null, new long[capacity]);
    }
  }

  /** Moves the elements to a table with room for more, leaving deleted keys behind. */
  private KeyTable rehash() {
    if (size >= MAX_SIZE) {
      throw new LimitException("an array has reached the limit of " + MAX_SIZE + " elements");
    }
    // A short queue would otherwise move after every few keys.
    int forDeleted = table == null ? 0 : Math.min(table.count() - size, KeyTable.FIRST_KEYS) * 3;
    int room = Math.max(size + size / 2 + 1 + forDeleted, nested ? 0 : KeyTable.FIRST_KEYS);
    KeyTable moved = new KeyTable(Math.min(MAX_SIZE, room));
    moveTo(moved, moved.words);
    return moved;
  }

  private void moveTo(@Nullable KeyTable newTable, long[] newCells) {
    KeyTable oldTable = table;
    long[] oldCells = cells;
    @Nullable Object[] oldObjects = objects;
    @Nullable Object[] newObjects =
        oldObjects.length == 0 ? oldObjects : new Object[slotOf(newTable, newCells.length)];
    // An index is its own cell, so a new direct layout must be told the order.
    int[] order = late == null && newTable != null ? null : cellsByArrival();
    for (int i = 0, count = order == null ? layoutLength() : order.length; i < count; i++) {
      int from = order == null ? cellInLayout(i) : order[i];
      if (oldCells[from] != VACANT) {
        int to = KeyTable.movedCell(oldTable, from, newTable);
        newCells[to] = oldCells[from];
        if (oldCells[from] == OBJECT) {
          newObjects[slotOf(newTable, to)] = oldObjects[slotOf(oldTable, from)];
        }
      }
    }
    table = newTable;
    cells = newCells;
    objects = newObjects;
    late = null;
    highestInOrder = newTable == null ? -1 : Integer.MAX_VALUE;
    for (int i = 0; newTable == null && order != null && i < order.length; i++) {
      noteArrival(KeyTable.movedCell(oldTable, order[i], null));
    }
  }

  /** How many cells {@link #cellInLayout} has, vacant ones included. */
  private int layoutLength() {
    return table == null ? cells.length : table.count();
  }

  /** The cells are in order of arrival, except for the {@link #late} ones. */
  private int cellInLayout(int position) {
    return table == null ? position : table.arrival(position);
  }

  private static int slotOf(@Nullable KeyTable table, int cell) {
    return table == null ? cell : slotOf(cell);
  }

  /** Whether the cell holds a plain number. */
  public boolean isNumber(int cell) {
    return cells[cell] >>> STATE_BITS != 0;
  }

  /** The number in a cell that {@link #isNumber}. */
  public double plainNumberAt(int cell) {
    return Double.longBitsToDouble(cells[cell] ^ NUMBER_MASK);
  }

  @SuppressWarnings("NullAway") // A cell in the state OBJECT has one.
  public Object valueAt(int cell) {
    long state = cells[cell];
    if (state == OBJECT) {
      return objects[slotOf(table, cell)];
    }
    if (state == UNTYPED || state == UNSET) {
      return state == UNSET ? Tag.UNSET : Tag.UNTYPED;
    }
    return isNumber(cell) ? Tag.NUMBER : Tag.BOOLEAN;
  }

  /** The number that goes with {@link #valueAt}. */
  public double numberAt(int cell) {
    return isNumber(cell) ? plainNumberAt(cell) : cells[cell] == TRUE ? 1 : 0;
  }

  public Str keyAt(int cell) {
    return table == null ? Keys.textOf(cell) : table.text(cell);
  }

  /** The cell of a key, which is added with its type if it is missing. */
  public int cellOfTyped(Str key, Language language) {
    int before = size;
    int cell = cell(key, true);
    if (size != before) {
      addedBy(cell, key, language);
    }
    return cell;
  }

  /** Stores a number in a cell that holds no string or array. */
  public void setPlainNumber(int cell, double number) {
    cells[cell] = Double.doubleToRawLongBits(number) ^ NUMBER_MASK;
  }

  /** Stores a string or array as it is; see {@link Str#compact}. */
  public void setObject(int cell, Object value) {
    if (objects.length == 0) {
      MemoryLimit.claim((long) HeldBytes.REFERENCE * slotOf(table, cells.length));
      objects = new Object[slotOf(table, cells.length)];
    }
    MemoryLimit.claim(HeldBytes.OVERHEAD);
    cells[cell] = OBJECT;
    objects[slotOf(table, cell)] = value;
  }

  public void set(int cell, Object value, double number) {
    if (!(value instanceof Tag)) {
      setObject(cell, value instanceof Str text ? text.compact() : value);
      return;
    }
    dropObject(cell);
    if (value == Tag.NUMBER) {
      setPlainNumber(cell, number);
    } else if (value == Tag.BOOLEAN) {
      cells[cell] = number == 0 ? FALSE : TRUE;
    } else {
      cells[cell] = value == Tag.UNSET ? UNSET : UNTYPED;
    }
  }

  private void dropObject(int cell) {
    if (cells[cell] == OBJECT) {
      objects[slotOf(table, cell)] = null;
    }
  }

  public Value get(int cell) {
    return new Value(valueAt(cell), numberAt(cell));
  }

  public @Nullable Value get(String key) {
    int cell = cell(Str.of(key), false);
    return cell == ABSENT ? null : get(cell);
  }

  public void set(int cell, Value value) {
    set(cell, value.content(), value.number());
  }

  public void put(Str key, Value value) {
    set(cell(key, true), value);
  }

  public void put(long key, Value value) {
    set(cell(key, true), value);
  }

  public void remove(int cell) {
    if (cell != ABSENT) {
      dropObject(cell);
      cells[cell] = VACANT;
      size--;
      if (table != null) {
        table.noteRemoved(cell);
      } else if (cell == highestInOrder) {
        highestInOrder--;
      }
    }
  }

  private void drop() {
    jsonBracket = 0;
    table = null;
    cells = NO_CELLS;
    objects = NO_OBJECTS;
    size = 0;
    highestInOrder = -1;
    late = null;
  }

  /** Removes every element, and keeps a small table for the next keys. */
  public void clear() {
    KeyTable keys = table;
    drop();
    if (keys != null && keys.isReusable()) {
      moveTo(keys.cleared(), keys.words);
    }
  }

  /** Leaves the keys 1 to {@code count}, whose cells the caller must then set. */
  public void resetToList(int count) {
    if (count == 0) {
      clear();
      return;
    }
    jsonBracket = 0;
    if (table != null
        || cells.length <= count
        || cells.length > (long) CELLS_PER_ELEMENT * count + FREE_CELLS) {
      drop();
      indexDirectly(count + 1);
    }
    // Counting what is left spares the usual case, a list as long as the last, any clearing.
    for (int cell = 1; cell <= count; cell++) {
      size += cells[cell] == VACANT ? 1 : 0;
    }
    for (int cell = 0; size > count; cell = Math.max(cell, count) + 1) {
      remove(cells[cell] == VACANT ? ABSENT : cell);
    }
    highestInOrder = count;
    late = null;
  }

  /** Does now what {@link #keys} might, so that threads which only read never change the array. */
  public void settle() {
    if (layoutLength() > 2L * CELLS_PER_ELEMENT * size + 2 * FREE_CELLS) {
      rehash();
    }
  }

  void copyOutOf(byte[] buffer) {
    for (int slot = 0; slot < objects.length; slot++) {
      Object object = objects[slot];
      objects[slot] = object == null ? null : Values.copiedOutOf(buffer, object);
    }
  }

  /** The elements that are arrays, in no order. */
  public List<AwkArray> subarrays() {
    return Values.arraysAmong(objects);
  }

  private int[] occupiedCells() {
    int[] occupied = new int[size];
    for (int i = 0, found = 0; found < size; i++) {
      int cell = cellInLayout(i);
      if (cells[cell] != VACANT) {
        occupied[found++] = cell;
      }
    }
    return occupied;
  }

  /** The elements' cells in the order in which their keys were added. */
  int[] cellsByArrival() {
    int[] occupied = occupiedCells();
    if (late != null) {
      late.reorder(occupied, cells);
    }
    return occupied;
  }

  /** Whether the cell's key has kept the type of numeric input; see {@link #addedBy}. */
  boolean hasNumericInputKey(int cell) {
    return table != null && table.isNumericInput(cell);
  }

  /** Gives a key that type, whatever the other keys are. */
  void markNumericInput(Str key) {
    KeyTable keys = table == null ? rehash() : table;
    keys.markNumericInput(cell(key, false));
  }

  /**
   * Ascending if all keys are integers; otherwise in the order in which they were added. A key that
   * was deleted and added again counts as new.
   */
  public Keys keys() {
    settle();
    MemoryLimit.claim((long) size * (Integer.BYTES + Long.BYTES));
    KeyTable keys = table;
    if (keys != null && keys.hasText()) {
      return Keys.of(keys, cellsByArrival());
    }
    return Keys.ascending(keys, occupiedCells());
  }
}
