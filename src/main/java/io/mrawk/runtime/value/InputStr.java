package io.mrawk.runtime.value;

import io.mrawk.text.Language;
import io.mrawk.text.Numbers;
import io.mrawk.text.Str;

/** Text from outside the script, which counts as a number if it looks like one. */
public final class InputStr extends Str {
  /** A NaN that parsing never gives, so that zero can mean "not parsed yet". */
  private static final long MASK = 0x7FF4_0000_0000_0001L;

  /** The number's bits XOR the mask. It is one field since the threads of a run share tables. */
  private long parsed;

  public InputStr(byte[] bytes, int start, int end) {
    super(bytes, start, end);
  }

  public InputStr(Str text) {
    this(text.bytes, text.start, text.end);
  }

  /** The number that the whole text spells; test it with {@link Numbers#isNumeric}. */
  public double whole(Language language) {
    long bits = parsed;
    if (bits == 0) {
      bits = Double.doubleToRawLongBits(Numbers.parseWhole(bytes, start, end, language)) ^ MASK;
      parsed = bits;
    }
    return Double.longBitsToDouble(bits ^ MASK);
  }

  public boolean looksNumeric(Language language) {
    return Numbers.isNumeric(whole(language));
  }

  @Override
  protected Str withBytes(byte[] copy, int length) {
    return new InputStr(copy, 0, length);
  }
}
