package io.mrawk.runtime.value;

import io.mrawk.text.Str;

/** The value of a typed regex constant: its pattern as text, marked as a regex. */
public final class RegexStr extends Str {
  public RegexStr(Str pattern) {
    super(pattern.bytes, pattern.start, pattern.end);
  }

  @Override
  protected Str withBytes(byte[] copy, int length) {
    return new RegexStr(new Str(copy, 0, length));
  }
}
