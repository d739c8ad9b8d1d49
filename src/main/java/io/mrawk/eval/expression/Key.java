package io.mrawk.eval.expression;

import io.mrawk.eval.Node;
import io.mrawk.eval.RunState;
import io.mrawk.eval.node.AppendingExpr;
import io.mrawk.eval.node.Expr;
import io.mrawk.runtime.value.AwkArray;
import io.mrawk.runtime.value.InputStr;
import io.mrawk.runtime.value.IntegerKey;
import io.mrawk.runtime.value.KeyBatch;
import io.mrawk.runtime.value.Tag;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.Str;

/** A subscript. It goes to the array in whatever form is cheapest, not always as a string. */
public interface Key extends Node {
  /** See {@link AwkArray#cell(long, boolean)}. */
  int cell(RunState state, AwkArray array, boolean create);

  /** Works the key out, to be looked up later. */
  void addTo(RunState state, KeyBatch keys);

  static Key of(Expr subscript) {
    return of(subscript, 0, false);
  }

  /**
   * Arrays that were given the same keys, as {@code sum[$1]} and {@code count[$1]} are, have them
   * in the same slots. So a subscript that repeats an earlier one tries that one's slot first.
   *
   * @param number its place in {@link RunState#lastSlots}
   */
  static Key of(Expr subscript, int number, boolean repeats) {
    if (subscript instanceof Key own) {
      return own;
    }
    if (subscript instanceof AppendingExpr) {
      return new Appended(subscript, number, repeats);
    }
    return subscript instanceof Field field && !field.mayHaveEffects()
        ? new Text(subscript, number, repeats)
        : new Any(subscript, number, repeats);
  }

  /** Looks text up, and notes its slot for the subscripts that repeat this one. */
  static int lookUp(
      RunState state, int number, AwkArray array, byte[] bytes, int from, int to, boolean create) {
    int cell = array.cell(bytes, from, to, create);
    state.lastSlots[number] = AwkArray.slotOf(cell);
    return cell;
  }

  /** A number or a string. */
  record Any(Expr subscript, int number, boolean repeats) implements Key {
    @Override
    public void addTo(RunState state, KeyBatch keys) {
      Object value = subscript.value(state);
      if (value instanceof Str text) {
        keys.add(text);
      } else if (value == Tag.NUMBER && IntegerKey.isInteger(state.number)) {
        keys.add((long) state.number);
      } else {
        keys.add(state.textOf(value, state.number));
      }
    }

    @Override
    public int cell(RunState state, AwkArray array, boolean create) {
      Object value = subscript.value(state);
      if (value instanceof Str text) {
        int known =
            repeats
                ? array.cellIfAt(state.lastSlots[number], text.bytes, text.start, text.end)
                : AwkArray.ABSENT;
        if (known != AwkArray.ABSENT) {
          return known;
        }
        int size = array.size();
        int cell = lookUp(state, number, array, text.bytes, text.start, text.end, create);
        if (array.size() != size) {
          array.addedBy(cell, text, state.language);
        }
        return cell;
      }
      double given = state.number;
      return value == Tag.NUMBER && IntegerKey.isInteger(given)
          ? array.cell((long) given, create)
          : array.cell(state.textOf(value, given), create);
    }
  }

  /** A field, which is looked up where it lies, and read again for its type if the key is new. */
  record Text(Expr subscript, int number, boolean repeats) implements Key {
    @Override
    public void addTo(RunState state, KeyBatch keys) {
      Str text = subscript.text(state);
      keys.add(
          text.bytes,
          text.start,
          text.end,
          state.record.isAsRead() || subscript.value(state) instanceof InputStr);
    }

    @Override
    public int cell(RunState state, AwkArray array, boolean create) {
      Str text = subscript.text(state);
      int known =
          repeats
              ? array.cellIfAt(state.lastSlots[number], text.bytes, text.start, text.end)
              : AwkArray.ABSENT;
      if (known != AwkArray.ABSENT) {
        return known;
      }
      int size = array.size();
      int cell = lookUp(state, number, array, text.bytes, text.start, text.end, create);
      if (array.size() != size) {
        array.addedBy(cell, subscript.value(state), state.language);
      }
      return cell;
    }
  }

  /** Several pieces, which are looked up in the scratch buffer. */
  record Appended(Expr subscript, int number, boolean repeats) implements Key {
    @Override
    public void addTo(RunState state, KeyBatch keys) {
      ByteBuilder scratch = state.scratch;
      int mark = scratch.length();
      subscript.append(state, scratch, state.settings.conversionFormat);
      keys.add(scratch.array(), mark, scratch.length(), false);
      scratch.setLength(mark);
    }

    @Override
    public int cell(RunState state, AwkArray array, boolean create) {
      ByteBuilder scratch = state.scratch;
      int mark = scratch.length();
      subscript.append(state, scratch, state.settings.conversionFormat);
      int end = scratch.length();
      scratch.setLength(mark);
      int known =
          repeats
              ? array.cellIfAt(state.lastSlots[number], scratch.array(), mark, end)
              : AwkArray.ABSENT;
      return known != AwkArray.ABSENT
          ? known
          : lookUp(state, number, array, scratch.array(), mark, end, create);
    }
  }
}
