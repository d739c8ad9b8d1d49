package io.mrawk.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;

/** Any bytes as one field of one line: backslash, tab, LF, CR and NUL are written as escapes. */
public final class FieldEscapes {
  private static final String BYTES = "\\\t\n\r\0";
  private static final String LETTERS = "\\tnr0";

  private FieldEscapes() {}

  public static void escape(byte[] bytes, int from, int to, ByteBuilder out) {
    for (int i = from; i < to; i++) {
      byte value = bytes[i];
      int special = value > '\r' && value != '\\' ? -1 : BYTES.indexOf(value);
      if (special < 0) {
        out.append(value);
      } else {
        out.append('\\');
        out.append(LETTERS.charAt(special));
      }
    }
  }

  /** Also reads {@code \xHH}. A backslash that starts no escape stands for itself. */
  public static void unescape(byte[] bytes, int from, int to, ByteBuilder out) {
    int at = from;
    while (at < to) {
      byte value = bytes[at++];
      int special = value == '\\' && at < to ? LETTERS.indexOf(bytes[at]) : -1;
      if (special >= 0) {
        out.append(BYTES.charAt(special));
        at++;
      } else if (value == '\\' && isHexEscape(bytes, at, to)) {
        out.append(
            HexFormat.fromHexDigit(bytes[at + 1]) * 16 + HexFormat.fromHexDigit(bytes[at + 2]));
        at += 3;
      } else {
        out.append(value);
      }
    }
  }

  private static boolean isHexEscape(byte[] bytes, int at, int to) {
    return at + 2 < to
        && bytes[at] == 'x'
        && HexFormat.isHexDigit(bytes[at + 1])
        && HexFormat.isHexDigit(bytes[at + 2]);
  }

  /** A record for an error message: one line of bounded length. */
  public static String show(byte[] bytes, int from, int to) {
    int limit = 1000;
    String text = new String(bytes, from, Math.min(to - from, limit), UTF_8);
    StringBuilder shown = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c != '\t' && Character.isISOControl(c)) {
        shown.append("\\x%02x".formatted((int) c));
      } else {
        shown.append(c);
      }
    }
    return to - from > limit ? shown + "... (" + (to - from) + " bytes)" : shown.toString();
  }
}
