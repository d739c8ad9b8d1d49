package io.mrawk.text;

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

  /** A line of a task's for an error message. */
  public static String show(byte[] bytes, int from, int to) {
    return show(new Str(bytes, from, to), 1000);
  }

  /** Shortened, and with no control character that could act on a terminal or forge a log line. */
  public static String show(Str record, int mostBytes) {
    StringBuilder shown = new StringBuilder();
    String text = record.slice(0, Math.min(record.length(), mostBytes)).toString();
    for (int i = 0; i < text.length(); i++) {
      char letter = text.charAt(i);
      shown.append(
          Character.isISOControl(letter) && letter != '\t'
              ? String.format("\\%03o", (int) letter)
              : letter);
    }
    return shown + (record.length() > mostBytes ? "..." : "");
  }
}
