package io.mrawk.runtime.value;

import io.mrawk.text.Language;
import io.mrawk.text.Numbers;
import io.mrawk.text.Str;

/** Text from outside the script, which counts as a number if it looks like one. */
public final class InputStr extends Str {
  private boolean parsed;
  private double whole;

  public InputStr(byte[] bytes, int start, int end) {
    super(bytes, start, end);
  }

  public InputStr(Str text) {
    this(text.bytes, text.start, text.end);
  }

  /** The number that the whole text spells; test it with {@link Numbers#isNumeric}. */
  public double whole(Language language) {
    if (!parsed) {
      whole = Numbers.parseWhole(bytes, start, end, language);
      parsed = true;
    }
    return whole;
  }

  public boolean looksNumeric(Language language) {
    return Numbers.isNumeric(whole(language));
  }

  @Override
  protected Str withBytes(byte[] copy, int length) {
    return new InputStr(copy, 0, length);
  }
}
