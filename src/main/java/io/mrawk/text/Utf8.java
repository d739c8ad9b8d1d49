package io.mrawk.text;

/** Characters in UTF-8 bytes. A byte that starts no valid sequence is one character. */
public final class Utf8 {
  private Utf8() {}

  /** The number of bytes in the character at {@code at}, which lies before {@code to}. */
  public static int width(byte[] bytes, int at, int to) {
    return bytes[at] >= 0 ? 1 : sequenceWidth(bytes, at, to);
  }

  private static int sequenceWidth(byte[] bytes, int at, int to) {
    int lead = bytes[at] & 0xFF;
    int width = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    if (lead < 0xC2 || lead > 0xF4 || width > to - at || !maySucceed(lead, bytes[at + 1] & 0xFF)) {
      return 1;
    }
    for (int i = 2; i < width; i++) {
      if (!isContinuation(bytes[at + i])) {
        return 1;
      }
    }
    return width;
  }

  /** The second byte's range rules out overlong forms, surrogates and values past U+10FFFF. */
  private static boolean maySucceed(int lead, int second) {
    int lowest = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
    int highest = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
    return second >= lowest && second <= highest;
  }

  public static boolean isContinuation(byte value) {
    return (value & 0xC0) == 0x80;
  }

  /** The code point of a character of the given {@link #width}; a stray byte's own value. */
  public static int decode(byte[] bytes, int at, int width) {
    if (width == 1) {
      return bytes[at] & 0xFF;
    }
    int codePoint = bytes[at] & (0x7F >> width);
    for (int i = 1; i < width; i++) {
      codePoint = codePoint << 6 | (bytes[at + i] & 0x3F);
    }
    return codePoint;
  }

  public static void append(ByteBuilder out, int codePoint) {
    if (codePoint < 0x80) {
      out.append(codePoint);
      return;
    }
    int following = codePoint < 0x800 ? 1 : codePoint < 0x10000 ? 2 : 3;
    out.append(0xFF80 >> following | codePoint >> (6 * following));
    for (int shift = 6 * (following - 1); shift >= 0; shift -= 6) {
      out.append(0x80 | (codePoint >> shift & 0x3F));
    }
  }

  /** The number of characters in the range. */
  public static int count(byte[] bytes, int from, int to) {
    if (Bytes.isAscii(bytes, from, to)) {
      return to - from;
    }
    int count = 0;
    for (int at = from; at < to; at += width(bytes, at, to)) {
      count++;
    }
    return count;
  }

  /** The index that lies {@code characters} after {@code from}, or {@code to} if that is nearer. */
  public static int advance(byte[] bytes, int from, int to, int characters) {
    int at = from;
    for (int left = characters; left > 0 && at < to; left--) {
      at += width(bytes, at, to);
    }
    return at;
  }

  /** The start of the character that ends at {@code at}, in text that starts at {@code from}. */
  public static int previous(byte[] bytes, int from, int at) {
    int lead = at - 1;
    while (lead > from && at - lead < 4 && isContinuation(bytes[lead])) {
      lead--;
    }
    return width(bytes, lead, at) == at - lead ? lead : at - 1;
  }

  /** The length of a byte order mark at the start of the range: 3 or 0. */
  public static int byteOrderMark(byte[] bytes, int from, int to) {
    return to - from >= 3 && Bytes.partialWord(bytes, from, 3) == 0xBFBBEF ? 3 : 0;
  }
}
