package io.mrawk.runtime.value;

import io.mrawk.text.ByteBuilder;
import io.mrawk.text.Numbers;
import io.mrawk.text.Str;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The keys that an array had at one moment, made into text only as they are visited. */
public abstract class Keys implements HeldBytes.Part {
  private final int count;
  private int visited;

  private Keys(int count) {
    this.count = count;
  }

  public static Keys of(List<Str> keys) {
    return new Keys(keys.size()) {
      @Override
      Str get(int position) {
        return keys.get(position);
      }

      @Override
      public void addTo(HeldBytes held) {
        held.addValues(keys.toArray());
      }
    };
  }

  /** The integer keys of some cells. Without a table, the cells are the keys, and in order. */
  static Keys ascending(@Nullable KeyTable table, int[] cells) {
    long[] integers = new long[cells.length];
    for (int i = 0; i < cells.length; i++) {
      integers[i] = table == null ? cells[i] : table.integer(cells[i]);
    }
    if (table != null) {
      Arrays.sort(integers);
    }
    return new Keys(integers.length) {
      @Override
      Str get(int position) {
        return textOf(integers[position]);
      }

      @Override
      public void addTo(HeldBytes held) {
        held.add((long) Long.BYTES * integers.length);
      }
    };
  }

  /** As in gawk, the first key decides whether an array is one of integers. */
  static Keys of(KeyTable table, int[] cells) {
    boolean ofIntegers =
        cells.length > 0 && table.isInteger(cells[0]) && IntegerKey.fits(table.integer(cells[0]));
    Keys inTable =
        new Keys(cells.length) {
          @Override
          Str get(int position) {
            int cell = cells[position];
            if (ofIntegers && table.isInteger(cell)) {
              return textOf(table.integer(cell));
            }
            Str text = table.text(cell);
            return table.isNumericInput(cell) ? new InputStr(text) : text;
          }

          @Override
          public void addTo(HeldBytes held) {
            held.add((long) Integer.BYTES * cells.length);
            table.addTo(held);
          }
        };
    return table.isReusable() ? inTable.copy() : inTable;
  }

  static Str textOf(long integer) {
    ByteBuilder digits = new ByteBuilder(Long.BYTES);
    Numbers.appendInteger(digits, integer);
    return IntegerKey.fits(integer)
        ? new IntegerKey(digits.array(), 0, digits.length())
        : new Str(digits.array(), 0, digits.length());
  }

  abstract Str get(int position);

  /** The same keys, all made into text now. */
  private Keys copy() {
    List<Str> all = new ArrayList<>(count);
    for (int position = 0; position < count; position++) {
      all.add(get(position));
    }
    return of(all);
  }

  public final boolean hasNext() {
    return visited < count;
  }

  public final Str next() {
    return get(visited++);
  }
}
