package io.mrawk.syntax;

import io.mrawk.text.Str;
import io.mrawk.text.Utf8;

/** A script's own words, made fit for a terminal. */
public final class Excerpt {
  /** The characters of a long line that are shown on each side of a span's start. */
  private static final int REACH = 70;

  private static final int LONGEST_QUOTE = 40;
  private static final String CUT = "...";

  private Excerpt() {}

  /** The span's first line, and carets under the span, with no newline at the end. */
  public static String of(Span span) {
    SourceFile source = span.source();
    Str line = source.line(span.line());
    int offset = line.start - source.lineStart(span.line());
    int start = Math.min(span.start() + offset, line.end);
    int from = start;
    for (int i = 0; i < REACH && from > line.start; i++) {
      from = Utf8.previous(line.bytes, line.start, from);
    }
    int to = Utf8.advance(line.bytes, from, line.end, 2 * REACH);
    int end = Math.max(start, Math.min(span.end() + offset, to));

    String before = (from > line.start ? CUT : "") + shown(line, from, start);
    String marked = shown(line, start, end);
    String after = shown(line, end, to) + (to < line.end ? CUT : "");
    String number = Integer.toString(span.line());
    String margin = " ".repeat(Math.max(5, number.length()));
    return (margin.substring(number.length()) + number + " | " + before + marked + after + "\n")
        + (margin + " | " + " ".repeat(width(before)) + "^".repeat(Math.max(1, width(marked))));
  }

  /** The start of a text, in single quotes, for use within a message. */
  public static String quote(String text) {
    String line = text.indexOf('\n') < 0 ? text : text.substring(0, text.indexOf('\n')).strip();
    if (line.codePointCount(0, line.length()) > LONGEST_QUOTE) {
      line = line.substring(0, line.offsetByCodePoints(0, LONGEST_QUOTE));
    }
    return "'" + line + (line.length() < text.length() ? CUT : "") + "'";
  }

  /** Replaces the characters that a terminal would act on with pictures of them. */
  public static String printable(String text) {
    char[] chars = text.toCharArray();
    for (int i = 0; i < chars.length; i++) {
      if (Character.isISOControl(chars[i])) {
        chars[i] = chars[i] < ' ' ? (char) (0x2400 + chars[i]) : (char) 0xFFFD;
      }
    }
    return new String(chars);
  }

  private static String shown(Str line, int from, int to) {
    return printable(new Str(line.bytes, from, to).toString().replace("\t", "    "));
  }

  private static int width(String text) {
    int width = 0;
    for (int i = 0; i < text.length(); i = text.offsetByCodePoints(i, 1)) {
      int c = text.codePointAt(i);
      int type = Character.getType(c);
      if (type != Character.NON_SPACING_MARK && type != Character.FORMAT) {
        width += isWide(c) ? 2 : 1;
      }
    }
    return width;
  }

  /** East Asian scripts and emoji take two cells. */
  private static boolean isWide(int c) {
    return (c >= 0x2E80 && c <= 0xA4CF)
        || (c >= 0xAC00 && c <= 0xD7A3)
        || (c >= 0xFF01 && c <= 0xFF60)
        || (c >= 0x1F300 && c <= 0x3FFFF);
  }
}
