package io.mrawk.syntax;

import io.mrawk.text.ByteBuilder;
import io.mrawk.text.Language;
import io.mrawk.text.Str;

/** The backslash escapes of a string constant or a command-line assignment. */
public final class Escapes {
  private static final String LETTERS = "abfnrtv";
  private static final String CONTROLS = "\007\b\f\n\r\t\013";

  private Escapes() {}

  /**
   * An unknown escape stands for its second character, but mawk keeps its backslash too. A final
   * backslash stands for itself. POSIX has no hexadecimal escape.
   */
  public static Str replace(Str raw, Language language) {
    ByteBuilder out = new ByteBuilder(raw.length());
    int at = 0;
    while (at < raw.length()) {
      int continuation = continuationAt(raw, at);
      if (continuation > 0) {
        at += continuation;
      } else if (raw.at(at) == '\\' && at + 1 < raw.length()) {
        at = escape(raw, at + 1, language, out);
      } else {
        out.append(raw.at(at++));
      }
    }
    return out.take(0);
  }

  /** Removes each backslash that ends a line, with that line's end, and nothing else. */
  public static Str joinLines(Str raw) {
    ByteBuilder out = new ByteBuilder(raw.length());
    int at = 0;
    while (at < raw.length()) {
      int continuation = continuationAt(raw, at);
      int length = raw.at(at) == '\\' ? Math.min(2, raw.length() - at) : 1;
      if (continuation == 0) {
        out.append(raw.slice(at, at + length));
      }
      at += Math.max(continuation, length);
    }
    return out.take(0);
  }

  /** The length of a backslash and the line's end after it, or 0 if they are not there. */
  public static int continuationAt(Str text, int at) {
    if (text.at(at) != '\\') {
      return 0;
    }
    int next = text.peek(at + 1) == '\r' ? at + 2 : at + 1;
    return text.peek(next) == '\n' ? next + 1 - at : 0;
  }

  private static int escape(Str raw, int at, Language language, ByteBuilder out) {
    int c = raw.at(at);
    if (Character.digit(raw.peek(at), 8) >= 0) {
      return number(raw, at, 8, at + 3, out);
    }
    if (c == 'x' && language != Language.POSIX && Character.digit(raw.peek(at + 1), 16) >= 0) {
      return number(raw, at + 1, 16, at + 3, out);
    }
    int letter = LETTERS.indexOf(c);
    if (language == Language.MAWK && letter < 0 && c != '\\' && c != '"') {
      out.append('\\');
    }
    out.append(letter < 0 ? c : CONTROLS.charAt(letter));
    return at + 1;
  }

  private static int number(Str raw, int from, int radix, int limit, ByteBuilder out) {
    int value = 0;
    int at = from;
    while (at < limit && Character.digit(raw.peek(at), radix) >= 0) {
      value = value * radix + Character.digit(raw.peek(at++), radix);
    }
    out.append(value & 0xFF);
    return at;
  }
}
