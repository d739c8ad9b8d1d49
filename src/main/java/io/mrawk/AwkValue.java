package io.mrawk;

import io.mrawk.run.JavaValues;
import io.mrawk.runtime.value.AwkArray;
import io.mrawk.runtime.value.Keys;
import io.mrawk.runtime.value.Tag;
import io.mrawk.runtime.value.Value;
import io.mrawk.runtime.value.Values;
import io.mrawk.text.ExactText;
import io.mrawk.text.Language;
import io.mrawk.text.Str;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An unchanging copy of a script's value. A scalar can be read as a number or as text, as in awk.
 *
 * <p>In the other direction, a Number or Boolean becomes a number, a Map an array, a Collection or
 * Java array an array indexed from 1, and null an unset value. An AwkValue becomes what it was. A
 * byte[] becomes text, as does any other object by its toString; such text counts as a number if it
 * looks like one. A Long, BigInteger or BigDecimal from 2^53 up becomes such text, to keep its
 * digits.
 *
 * <p>Strings are UTF-8. A byte that is not stands as the lone surrogate U+DC00 plus its value, and
 * becomes that byte again when it goes back to a script.
 */
public final class AwkValue {
  static final JavaValues FROM_JAVA =
      new JavaValues(
          value ->
              value instanceof AwkValue own ? (own.isArray() ? own.asMap() : own.scalar()) : value);

  private final Value scalar;
  private final @Nullable Map<String, AwkValue> elements;

  private AwkValue(Value scalar, @Nullable Map<String, AwkValue> elements) {
    this.scalar = scalar;
    this.elements = elements;
  }

  /** What a script would get for a Java value. */
  public static AwkValue of(@Nullable Object value) {
    return copyOf(FROM_JAVA.toAwk(value));
  }

  /** Arrays wait in a queue, since they may nest deeper than the caller's stack allows. */
  static AwkValue copyOf(Value value) {
    if (!(value.content() instanceof AwkArray)) {
      return copyOfScalar(value);
    }
    Deque<Runnable> unfilled = new ArrayDeque<>();
    AwkValue copy = copyOf(value, unfilled);
    drain(unfilled);
    return copy;
  }

  private static AwkValue copyOfScalar(Value value) {
    if (value.content() instanceof Str text) {
      return new AwkValue(Value.of(text.copy()), null);
    }
    return new AwkValue(Values.isNumber(value.content()) ? value : Value.UNSET, null);
  }

  private static AwkValue copyOf(Value value, Deque<Runnable> unfilled) {
    if (!(value.content() instanceof AwkArray array)) {
      return copyOfScalar(value);
    }
    Map<String, AwkValue> elements = new LinkedHashMap<>();
    unfilled.add(
        () -> {
          for (Keys keys = array.keys(); keys.hasNext(); ) {
            Str key = keys.next();
            elements.put(
                ExactText.decode(key), copyOf(array.get(array.cell(key, false)), unfilled));
          }
        });
    return new AwkValue(Value.UNSET, Collections.unmodifiableMap(elements));
  }

  private static void drain(Deque<Runnable> unfilled) {
    while (!unfilled.isEmpty()) {
      unfilled.remove().run();
    }
  }

  Value scalar() {
    if (elements != null) {
      throw new IllegalStateException("the value is an array, not a scalar");
    }
    // Text remembers its number once asked, so each thread gets its own.
    return scalar.content() instanceof Str text ? Value.of(text.copy()) : scalar;
  }

  /** Whether this is an array, which the methods for scalars refuse. */
  public boolean isArray() {
    return elements != null;
  }

  /** Whether this was never assigned. It then reads as 0, as "" and as an empty array. */
  public boolean isUnset() {
    return elements == null && scalar.content() == Tag.UNSET;
  }

  /** As {@code value + 0}. */
  public double asNumber() {
    return scalar().toNumber();
  }

  /** As {@code if (value)} takes it. */
  public boolean asBoolean() {
    Value value = scalar();
    return Values.truth(value.content(), value.number(), Language.GAWK);
  }

  /** As {@code value ""}, with the default CONVFMT. */
  public String asString() {
    return ExactText.decode(JavaValues.text(scalar()));
  }

  /** The bytes of {@link #asString}. */
  public byte[] asBytes() {
    return JavaValues.text(scalar()).toByteArray();
  }

  /**
   * An array's elements by subscript.
   *
   * @throws IllegalStateException if this is a scalar
   */
  public Map<String, AwkValue> asMap() {
    if (elements == null && !isUnset()) {
      throw new IllegalStateException("the value is a scalar, not an array");
    }
    return elements == null ? Map.of() : elements;
  }

  /**
   * An array's elements from 1 up, as {@code split} leaves them.
   *
   * @throws IllegalStateException if this is a scalar, or an array with other subscripts
   */
  public List<AwkValue> asList() {
    Map<String, AwkValue> map = asMap();
    List<AwkValue> list = new ArrayList<>();
    for (int index = 1; index <= map.size(); index++) {
      AwkValue element = map.get(Integer.toString(index));
      if (element == null) {
        throw new IllegalStateException("the array is not a list: it has no element " + index);
      }
      list.add(element);
    }
    return Collections.unmodifiableList(list);
  }

  /** A Double, a String, a Map from Strings to these, or null if unset. Input is a String. */
  public @Nullable Object toJava() {
    Deque<Runnable> unfilled = new ArrayDeque<>();
    Object converted = toJava(unfilled);
    drain(unfilled);
    return converted;
  }

  private @Nullable Object toJava(Deque<Runnable> unfilled) {
    if (isArray()) {
      Map<String, @Nullable Object> map = new LinkedHashMap<>();
      unfilled.add(() -> asMap().forEach((key, value) -> map.put(key, value.toJava(unfilled))));
      return map;
    }
    if (scalar.content() instanceof Str) {
      return asString();
    }
    return isUnset() ? null : Double.valueOf(asNumber());
  }

  /** Whether both are the same number, the same text, unset, or arrays of equal elements. */
  @Override
  public boolean equals(@Nullable Object other) {
    if (!(other instanceof AwkValue that)) {
      return false;
    }
    Deque<AwkValue> pairs = new ArrayDeque<>(List.of(this, that));
    while (!pairs.isEmpty()) {
      AwkValue left = pairs.remove();
      AwkValue right = pairs.remove();
      if (left.isArray() != right.isArray() || !left.scalar.equals(right.scalar)) {
        return false;
      }
      if (left.isArray()) {
        if (!left.asMap().keySet().equals(right.asMap().keySet())) {
          return false;
        }
        left.asMap()
            .forEach((key, value) -> Collections.addAll(pairs, value, right.asMap().get(key)));
      }
    }
    return true;
  }

  @Override
  public int hashCode() {
    return isArray() ? asMap().keySet().hashCode() : scalar.hashCode();
  }

  /** A scalar's text, or an array's size. */
  @Override
  public String toString() {
    return isArray() ? "array of " + asMap().size() : asString();
  }
}
