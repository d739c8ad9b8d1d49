package io.mrawk.runtime.value;

import io.mrawk.text.Language;
import io.mrawk.text.Numbers;
import io.mrawk.text.Str;

/** Text from outside the script, which counts as a number if it looks like one. */
public class InputStr extends Str {
  /** A NaN that parsing never gives, so that zero can mean "not parsed yet". */
  static final long MASK = 0x7FF4_0000_0000_0001L;

  private static final byte[] TRUE = {'t', 'r', 'u', 'e'};
  private static final byte[] FALSE = {'f', 'a', 'l', 's', 'e'};

  /** The number's bits XOR the mask. It is one field since the threads of a run share tables. */
  long parsed;

  public InputStr(byte[] bytes, int start, int end) {
    super(bytes, start, end);
  }

  public InputStr(Str text) {
    this(text.bytes, text.start, text.end);
  }

  /** JSON's true or false: the word as text, and 1 or 0 as a number or a condition. */
  public static InputStr ofBoolean(boolean value) {
    byte[] word = value ? TRUE : FALSE;
    InputStr text = new InputStr(word, 0, word.length);
    text.parsed = Double.doubleToRawLongBits(value ? 1 : 0) ^ MASK;
    return text;
  }

  /** Whether this came from {@link #ofBoolean}. No other number starts with these letters. */
  public final boolean isBoolean() {
    return parsed != 0
        && Numbers.isNumeric(Double.longBitsToDouble(parsed ^ MASK))
        && (at(0) == 't' || at(0) == 'f');
  }

  /** The number that the whole text spells; test it with {@link Numbers#isNumeric}. */
  public final double whole(Language language) {
    long bits = parsed;
    if (bits == 0) {
      bits = Double.doubleToRawLongBits(Numbers.parseWhole(bytes, start, end, language)) ^ MASK;
      parsed = bits;
    }
    return Double.longBitsToDouble(bits ^ MASK);
  }

  /** What {@link #whole} gives once {@link #isParsed}. Unlike that, the JIT always inlines this. */
  public final double known() {
    return Double.longBitsToDouble(parsed ^ MASK);
  }

  /** Whether {@link #whole} has its answer at hand. */
  public final boolean isParsed() {
    return parsed != 0;
  }

  final void know(double whole) {
    parsed = Double.doubleToRawLongBits(whole) ^ MASK;
  }

  public final boolean looksNumeric(Language language) {
    return Numbers.isNumeric(whole(language));
  }

  @Override
  protected Str withBytes(byte[] copy, int length) {
    InputStr same =
        this instanceof TableValue
            ? new TableValue(copy, 0, length)
            : new InputStr(copy, 0, length);
    same.parsed = parsed;
    return same;
  }
}
