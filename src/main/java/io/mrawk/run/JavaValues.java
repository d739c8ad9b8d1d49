package io.mrawk.run;

import io.mrawk.runtime.value.AwkArray;
import io.mrawk.runtime.value.InputStr;
import io.mrawk.runtime.value.TableValue;
import io.mrawk.runtime.value.Value;
import io.mrawk.runtime.value.Values;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.ExactText;
import io.mrawk.text.NumberFormat;
import io.mrawk.text.Str;
import java.lang.reflect.Array;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Copies Java's values into awk's, with a stack of its own so that any nesting fits.
 *
 * @param unwrap turns the API's own values into a {@link Value} or a Map, and leaves others
 */
public record JavaValues(UnaryOperator<@Nullable Object> unwrap) {

  /** A Map, Collection or Java array whose elements are being copied. */
  private record Level(Object source, Iterator<?> elements, AwkArray array) {}

  public Value toAwk(@Nullable Object value) {
    Level top = open(value, false);
    if (top == null) {
      return scalar(value);
    }
    Deque<Level> levels = new ArrayDeque<>(List.of(top));
    Set<Object> enclosing = Collections.newSetFromMap(new IdentityHashMap<>());
    enclosing.add(top.source());
    while (!levels.isEmpty()) {
      if (!levels.getFirst().elements().hasNext()) {
        enclosing.remove(levels.pop().source());
        continue;
      }
      Level inner = copyElement(levels.getFirst());
      if (inner != null) {
        if (!enclosing.add(inner.source())) {
          throw new IllegalArgumentException("an array cannot contain itself");
        }
        levels.push(inner);
      }
    }
    return new Value(top.array(), 0);
  }

  /** Copies the next element, and returns its level if it is an array that has yet to be filled. */
  private @Nullable Level copyElement(Level level) {
    Object element = level.elements().next();
    Object key = level.array().size() + 1;
    if (level.source() instanceof Map<?, ?> && element instanceof Map.Entry<?, ?> entry) {
      key = entry.getKey();
      element = entry.getValue();
    }
    Level inner = open(element, true);
    level
        .array()
        .put(text(scalar(key)), inner == null ? scalar(element) : new Value(inner.array(), 0));
    return inner;
  }

  private @Nullable Level open(@Nullable Object value, boolean nested) {
    Object source = unwrap.apply(value);
    if (source instanceof Map<?, ?> map) {
      return new Level(map, map.entrySet().iterator(), new AwkArray(nested));
    }
    if (source instanceof Collection<?> elements) {
      return new Level(elements, elements.iterator(), new AwkArray(nested));
    }
    if (source == null || !source.getClass().isArray() || source instanceof byte[]) {
      return null;
    }
    Iterator<Object> elements =
        IntStream.range(0, Array.getLength(source)).mapToObj(i -> Array.get(source, i)).iterator();
    return new Level(source, elements, new AwkArray(nested));
  }

  static InputStr input(String text) {
    // Unlike the JDK's array, this one has room to spare, which later reads by words need.
    ByteBuilder ascii = new ByteBuilder(text.length());
    return ascii.appendAscii(text)
        ? new InputStr(ascii.array(), 0, ascii.length())
        : new InputStr(ExactText.encode(text));
  }

  Value scalar(@Nullable Object value) {
    if (value == null) {
      return Value.UNSET;
    }
    if (value instanceof String text) {
      return Value.of(input(text));
    }
    if (unwrap.apply(value) instanceof Value own) {
      return own;
    }
    if (value instanceof Boolean truth) {
      return Value.of(truth ? 1 : 0);
    }
    if (value instanceof Number number) {
      return isTooLongForDouble(number)
          ? Value.of(digitsOf(number))
          : Value.of(number.doubleValue());
    }
    Str text =
        value instanceof byte[] bytes ? new Str(bytes.clone()) : ExactText.encode(value.toString());
    return Value.of(new InputStr(text));
  }

  /**
   * Such a number becomes numeric input, as a long id in a file is, so that it keeps its digits.
   */
  private static boolean isTooLongForDouble(Number number) {
    return Math.abs(number.doubleValue()) >= 0x1p53
        && !(number instanceof Double || number instanceof Float);
  }

  private static TableValue digitsOf(Number number) {
    Str digits = Str.of(number.toString());
    return new TableValue(digits.bytes, 0, digits.end);
  }

  public static Str text(Value scalar) {
    return Values.text(scalar.content(), scalar.number(), NumberFormat.DEFAULT, new ByteBuilder());
  }
}
