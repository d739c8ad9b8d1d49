package io.mrawk.runtime.value;

import io.mrawk.text.Language;
import io.mrawk.text.Str;
import org.jspecify.annotations.Nullable;

/** A value and its number in one object, for the paths where an allocation does not matter. */
public record Value(Object content, double number) {
  public static final Value UNSET = new Value(Tag.UNSET, 0);

  public static Value of(double number) {
    return new Value(Tag.NUMBER, number);
  }

  public static Value of(Str text) {
    return new Value(text, 0);
  }

  public static Value of(String text) {
    return of(Str.of(text));
  }

  public double toNumber() {
    return Values.number(content, number, Language.GAWK);
  }

  /** Written out, since the lowered record's own would take NaN for unequal to itself. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Value that
        && content.equals(that.content)
        && Double.compare(number, that.number) == 0;
  }

  @Override
  public int hashCode() {
    return 31 * content.hashCode() + Double.hashCode(number);
  }
}
