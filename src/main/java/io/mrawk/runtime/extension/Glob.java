package io.mrawk.runtime.extension;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.mrawk.regex.NamedClass;
import io.mrawk.runtime.Control;
import io.mrawk.runtime.value.AwkArray;
import io.mrawk.runtime.value.Value;
import io.mrawk.text.MemoryLimit;
import io.mrawk.text.Str;
import org.jspecify.annotations.Nullable;

/** One match of a shell's wildcard pattern against a name, as POSIX's fnmatch does it. */
public final class Glob {
  public static final int NO_MATCH = 1;

  // The GNU C library's values, which scripts may write as numbers.
  private static final int PATHNAME = 1;
  private static final int NOESCAPE = 2;
  private static final int PERIOD = 4;
  private static final int LEADING_DIR = 8;
  private static final int CASEFOLD = 16;

  private static final int MISMATCH = -1;
  private static final char UNDECODED = 0xFFFD;

  private final int[] pattern;
  private final int[] name;
  private final int flags;

  /** Characters from here on are bytes, which have no case or class. */
  private final int firstUnknown;

  /** The next character of the pattern. */
  private int next;

  /** Unless both texts are valid UTF-8, each byte is a character. */
  public Glob(Str pattern, Str name, int flags, boolean utf8) {
    MemoryLimit.claim((long) Integer.BYTES * pattern.length());
    MemoryLimit.claim((long) Integer.BYTES * name.length());
    boolean decodes = utf8 && isValid(pattern) && isValid(name);
    this.pattern = characters(pattern, decodes);
    this.name = characters(name, decodes);
    this.flags = flags;
    firstUnknown = decodes ? Integer.MAX_VALUE : 0x80;
  }

  /** The array FNM. */
  public static AwkArray flagsByName() {
    AwkArray names = new AwkArray();
    names.put(Str.of("CASEFOLD"), Value.of(CASEFOLD));
    names.put(Str.of("FILE_NAME"), Value.of(PATHNAME));
    names.put(Str.of("LEADING_DIR"), Value.of(LEADING_DIR));
    names.put(Str.of("NOESCAPE"), Value.of(NOESCAPE));
    names.put(Str.of("PATHNAME"), Value.of(PATHNAME));
    names.put(Str.of("PERIOD"), Value.of(PERIOD));
    return names;
  }

  private static boolean isValid(Str text) {
    String decoded = text.toString();
    return decoded.indexOf(UNDECODED) < 0 || Str.of(decoded).equals(text);
  }

  private static int[] characters(Str text, boolean decodes) {
    String all =
        decodes ? text.toString() : new String(text.bytes, text.start, text.length(), ISO_8859_1);
    return all.codePoints().toArray();
  }

  /** Only the latest star ever needs to take more, so the time is at most quadratic. */
  public boolean matches(Control control) {
    int afterStar = MISMATCH;
    int starEnd = 0;
    int at = 0;
    while (next < pattern.length || !mayEndAt(at)) {
      if (peek(0) == '*' && !isHiddenPeriod(at)) {
        afterStar = ++next;
        starEnd = at;
      } else if (next < pattern.length && at < name.length && takes(at)) {
        at++;
      } else if (afterStar != MISMATCH && starEnd < name.length && isWild(starEnd)) {
        control.poll();
        next = afterStar;
        at = ++starEnd;
      } else {
        return false;
      }
    }
    return true;
  }

  private boolean mayEndAt(int at) {
    return at == name.length || (has(LEADING_DIR) && name[at] == '/');
  }

  private boolean isHiddenPeriod(int at) {
    return has(PERIOD)
        && at < name.length
        && name[at] == '.'
        && (at == 0 || (has(PATHNAME) && name[at - 1] == '/'));
  }

  /** Whether a wildcard may stand for this character of the name. */
  private boolean isWild(int at) {
    return !isHiddenPeriod(at) && !(has(PATHNAME) && name[at] == '/');
  }

  /** Reads one element of the pattern, and says whether it matches this character of the name. */
  private boolean takes(int at) {
    int first = peek(0);
    if (first == '?' || first == '*') {
      next++;
      return isWild(at);
    }
    if (first == '[') {
      int start = next++;
      boolean matched = isInBrackets(name[at]);
      if (next++ < pattern.length) {
        return matched && isWild(at);
      }
      // With no closing bracket, the opening one stands for itself.
      next = start;
    }
    return literal() == fold(name[at]);
  }

  /** Reads up to the closing bracket, or to the end if there is none. */
  private boolean isInBrackets(int character) {
    boolean negated = peek(0) == '!' || peek(0) == '^';
    next += negated ? 1 : 0;
    boolean found = false;
    for (int start = next; next < pattern.length && (next == start || peek(0) != ']'); ) {
      NamedClass named = namedClass();
      if (named != null) {
        found |= character < firstUnknown && named.contains(character);
      } else {
        int low = member();
        int high = low;
        if (peek(0) == '-' && peek(1) != ']') {
          next++;
          high = member();
        }
        found |= low <= fold(character) && fold(character) <= high;
      }
    }
    return found != negated;
  }

  /** Reads a class such as {@code [:alpha:]} if one comes next. */
  private @Nullable NamedClass namedClass() {
    if (peek(0) != '[' || peek(1) != ':') {
      return null;
    }
    int end = 2;
    while (peek(end) >= 'a' && peek(end) <= 'z') {
      end++;
    }
    boolean closed = peek(end) == ':' && peek(end + 1) == ']';
    NamedClass named = closed ? NamedClass.of(new String(pattern, next + 2, end - 2)) : null;
    next += named == null ? 0 : end + 2;
    return named;
  }

  /** Reads a character within brackets, where {@code [.c.]} and {@code [=c=]} stand for c. */
  private int member() {
    int mark = peek(1);
    if (peek(0) == '[' && (mark == '.' || mark == '=') && peek(3) == mark && peek(4) == ']') {
      int character = peek(2);
      next += 5;
      return fold(character);
    }
    return literal();
  }

  /** A backslash at the pattern's end matches nothing. */
  private int literal() {
    next += peek(0) == '\\' && !has(NOESCAPE) ? 1 : 0;
    int character = peek(0);
    next++;
    return fold(character);
  }

  private int peek(int ahead) {
    return next + ahead < pattern.length ? pattern[next + ahead] : MISMATCH;
  }

  private int fold(int character) {
    return has(CASEFOLD) && character >= 0 && character < firstUnknown
        ? Character.toLowerCase(character)
        : character;
  }

  private boolean has(int flag) {
    return (flags & flag) != 0;
  }
}
