package io.mrawk.eval.builtin;

import io.mrawk.eval.RunState;
import io.mrawk.eval.expression.Place;
import io.mrawk.eval.node.Expr;
import io.mrawk.eval.node.NumericExpr;
import io.mrawk.runtime.Control;
import io.mrawk.runtime.Fault;
import io.mrawk.runtime.value.AwkArray;
import io.mrawk.runtime.value.HeldBytes;
import io.mrawk.runtime.value.IntegerKey;
import io.mrawk.runtime.value.Keys;
import io.mrawk.runtime.value.Tag;
import io.mrawk.runtime.value.Value;
import io.mrawk.text.Language;
import io.mrawk.text.MemoryLimit;
import io.mrawk.text.Str;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code asort}, {@code asorti}, and the order of {@code for} under PROCINFO["sorted_in"]. */
public final class Sorting {
  /** An entry, with its key and value. */
  private static final int BYTES_PER_ENTRY = 120;

  /** A call has one sort under way at most, since a comparing function is another call. */
  private static final int SORT_SITE = -1;

  private Sorting() {}

  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  private record Unsorted(Entry[] entries) implements HeldBytes.Part {
    @Override
    public void addTo(HeldBytes held) {
      held.add((long) BYTES_PER_ENTRY * entries.length);
      for (Entry entry : entries) {
        held.addValue(entry.key().bytes);
        held.addValue(entry.value().content());
      }
    }
  }

  /** An element of the array that is being sorted. */
  record Entry(Str key, Value value) {}

  /** {@code asort}, or {@code asorti} if by index. */
  public record Sort(
      boolean byIndex, Place source, @Nullable Place destination, @Nullable Expr order)
      implements NumericExpr {
    @Override
    public double number(RunState state) {
      AwkArray from = source.array(state);
      AwkArray to = destination == null ? from : destination.array(state);
      String how = order == null ? "" : order.text(state).toString();
      return sort(
          state,
          from,
          to,
          how.isEmpty() ? (byIndex ? "@ind_str_asc" : "@val_type_asc") : how,
          byIndex);
    }
  }

  static int sort(RunState state, AwkArray from, AwkArray to, String order, boolean byIndex) {
    if (contains(from, to) || contains(to, from)) {
      throw new Fault("the source and destination of a sort cannot lie one within the other");
    }
    Entry[] entries = sorted(state, from, order);
    to.clear();
    for (int i = 0; i < entries.length; i++) {
      Value value = byIndex ? Value.of(entries[i].key()) : entries[i].value();
      to.put(i + 1L, from == to ? value : copy(value));
    }
    return entries.length;
  }

  public static Keys keys(RunState state, AwkArray array, String order) {
    List<Str> keys = new ArrayList<>(array.size());
    for (Entry entry : sorted(state, array, order)) {
      keys.add(entry.key());
    }
    return Keys.of(keys);
  }

  /** Whether {@code inner} lies at any depth within {@code outer}. */
  static boolean contains(AwkArray outer, AwkArray inner) {
    if (inner.isNested()) {
      for (Entry entry : entries(outer)) {
        if (entry.value().content() instanceof AwkArray child
            && (child == inner || contains(child, inner))) {
          return true;
        }
      }
    }
    return false;
  }

  private static Value copy(Value value) {
    if (!(value.content() instanceof AwkArray array)) {
      return value;
    }
    AwkArray copy = new AwkArray(true);
    for (Entry entry : entries(array)) {
      copy.set(copy.cellOfTyped(entry.key(), Language.GAWK), copy(entry.value()));
    }
    return new Value(copy, 0);
  }

  private static Entry[] entries(AwkArray array) {
    MemoryLimit.claim((long) BYTES_PER_ENTRY * array.size());
    Entry[] entries = new Entry[array.size()];
    Keys keys = array.keys();
    for (int i = 0; i < entries.length; i++) {
      Str key = keys.next();
      entries[i] = new Entry(key, array.get(array.cell(key, false)));
    }
    return entries;
  }

  private static Entry[] sorted(RunState state, AwkArray array, String order) {
    Comparator<Entry> comparator = Orders.named(state, order);
    Entry[] entries = entries(array);
    if (order.startsWith("@ind_str_")) {
      for (int i = 0; i < entries.length; i++) {
        entries[i] = new Entry(IntegerKey.asText(entries[i].key()), entries[i].value());
      }
    }
    state.memory.hold(SORT_SITE, new Unsorted(entries));
    mergeSort(entries.clone(), entries, 0, entries.length, comparator, state.control);
    state.memory.hold(SORT_SITE, Tag.UNSET);
    return entries;
  }

  /** The library's sort throws if a comparator contradicts itself, and scripts' often do. */
  private static void mergeSort(
      Entry[] source,
      Entry[] target,
      int from,
      int to,
      Comparator<Entry> comparator,
      Control control) {
    if (to - from < 2) {
      return;
    }
    int middle = (from + to) >>> 1;
    mergeSort(target, source, from, middle, comparator, control);
    mergeSort(target, source, middle, to, comparator, control);
    control.poll();
    int left = from;
    int right = middle;
    for (int at = from; at < to; at++) {
      boolean takesLeft =
          right == to || (left < middle && comparator.compare(source[left], source[right]) <= 0);
      target[at] = takesLeft ? source[left++] : source[right++];
    }
  }
}
