package io.mrawk.runtime.value;

import io.mrawk.text.Str;

/** The text of a JSON object or array, or if empty, of null. It is written back without quotes. */
public final class JsonStr extends Str {
  public static final JsonStr NULL = new JsonStr(Str.EMPTY.bytes, 0, 0);

  public JsonStr(byte[] bytes, int start, int end) {
    super(bytes, start, end);
  }

  @Override
  protected Str withBytes(byte[] copy, int length) {
    return new JsonStr(copy, 0, length);
  }
}
