package io.mrawk.runtime.value;

import io.mrawk.text.Str;

/** A key of an array of integers. As in gawk, it is a string that compares as a number. */
public final class IntegerKey extends Str {
  IntegerKey(byte[] bytes, int start, int end) {
    super(bytes, start, end);
  }

  /** gawk keeps a larger integer as text, so long ids never compare as rounded numbers. */
  static boolean fits(long integer) {
    return integer == (int) integer;
  }

  /** The key as it is once it has been ordered as text. Any other string stays as it is. */
  public static Str asText(Str key) {
    return key instanceof IntegerKey ? key.plain() : key;
  }

  @Override
  protected Str withBytes(byte[] copy, int length) {
    return new IntegerKey(copy, 0, length);
  }
}
