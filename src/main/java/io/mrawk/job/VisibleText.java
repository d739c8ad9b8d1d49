package io.mrawk.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mrawk.text.Utf8;

/** A job's data for a person to read: one line, in which every byte shows and none acts. */
public final class VisibleText {
  private static final String NAMED = "\\\t\n\r";
  private static final String LETTERS = "\\tnr";

  private VisibleText() {}

  /** Writes backslashes, control characters and broken UTF-8 as awk's escapes. */
  public static String of(byte[] bytes) {
    StringBuilder shown = new StringBuilder();
    int at = 0;
    while (at < bytes.length) {
      int width = Utf8.width(bytes, at, bytes.length);
      String character = new String(bytes, at, width, UTF_8);
      int named = NAMED.indexOf(character);
      if (named >= 0) {
        shown.append('\\').append(LETTERS.charAt(named));
      } else if ((width == 1 && bytes[at] < 0) || isInvisible(character.codePointAt(0))) {
        for (int i = at; i < at + width; i++) {
          shown.append("\\%03o".formatted(bytes[i] & 0xFF));
        }
      } else {
        shown.append(character);
      }
      at += width;
    }
    return shown.toString();
  }

  private static boolean isInvisible(int codePoint) {
    int type = Character.getType(codePoint);
    return type == Character.CONTROL
        || type == Character.FORMAT
        || type == Character.LINE_SEPARATOR
        || type == Character.PARAGRAPH_SEPARATOR;
  }
}
