package io.mrawk.format.json;

import io.mrawk.jvm.Words;
import io.mrawk.text.Bytes;
import io.mrawk.text.MemoryLimit;
import io.mrawk.text.Numbers;
import io.mrawk.text.Str;
import java.util.Arrays;
import java.util.List;

/**
 * Checks the structure of one JSON value, and notes where each value within it lies. It makes no
 * tokens and converts nothing, since a script reads few of them.
 */
final class JsonScanner {
  /** The text is not JSON. */
  static final class Broken extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** The index of the mistake. */
    final int at;

    /** Whether the text ends too soon, and so may only have been read in part. */
    final boolean isCut;

    Broken(int at, boolean isCut, String reason) {
      super(reason, null, false, false);
      this.at = at;
      this.isCut = isCut;
    }
  }

  // Each value has these slots in the table. Its number is the index of the first.
  static final int START = 0;
  static final int END = 1;

  /**
   * The number of the first value that is not within it. While it is open, that of its container.
   */
  static final int FOLLOWER = 2;

  /** The bounds of its key, without the quotes. */
  static final int KEY_START = 3;

  static final int KEY_END = 4;
  static final int SLOTS = 5;

  private static final int NONE = -1;
  private static final int DEEPEST = 1000;
  private static final List<Str> WORDS =
      List.of(
          Str.of("true"),
          Str.of("false"),
          Str.of("null"),
          Str.of("NaN"),
          Str.of("Infinity"),
          Str.of("-Infinity"));

  int[] table = new int[32 * SLOTS];

  /**
   * Whether any string or key has an escape, and whether there is a line end between two tokens.
   */
  boolean hasEscapes;

  boolean spansLines;

  private byte[] bytes = Str.EMPTY.bytes;
  private int limit;
  private int size;
  private int open;
  private int depth;

  /** The bracket that closes the open container, or 0 if there is none. */
  private int closer;

  // These are no constants, since on ARM the JIT spends four instructions on each use of one.
  private final long backslashes = Bytes.repeat('\\');
  private final long pastSpace = Bytes.repeat(' ' + 1);

  /** Scans the value that starts at {@code from}, and returns the index after it. */
  int scan(byte[] text, int from, int to) {
    begin(text, to);
    size = 0;
    open = NONE;
    depth = 0;
    closer = 0;
    int at = from;
    do {
      int value = size;
      at = beginValue(at);
      if (open != value || bytes[at] == closer) {
        at = afterValue(at);
      }
    } while (open != NONE);
    return at;
  }

  /** Starts on a text. */
  void begin(byte[] text, int to) {
    if (bytes != text) {
      bytes = text;
    }
    limit = to;
    hasEscapes = false;
    spansLines = false;
  }

  /** Notes the bounds of the scalar at an index as those of a value, and returns its end. */
  int readScalar(int value, int from) {
    int end = bytes[from] == '"' ? afterString(from + 1) : afterScalar(from);
    int[] slots = tableWith(value);
    slots[value + START] = from;
    slots[value + END] = end;
    return end;
  }

  private int[] tableWith(int value) {
    if (value + SLOTS > table.length) {
      MemoryLimit.claim(2L * Integer.BYTES * value);
      table = Arrays.copyOf(table, 2 * value);
    }
    return table;
  }

  /** Reads any key, and then a scalar or the opening of a container. */
  private int beginValue(int from) {
    int value = size;
    int[] slots = tableWith(value);
    size += SLOTS;
    int at = from;
    if (closer == '}') {
      slots[value + KEY_START] = at + 1;
      at = afterKey(expect('"', at, "a key in double quotes"));
      slots[value + KEY_END] = at - 1;
      at = token(expect(':', token(at), "a colon"));
    }
    byte first = bytes[at];
    if (first == '{' || first == '[') {
      if (++depth > DEEPEST) {
        throw new Broken(at, false, "the nesting depth is over the limit of " + DEEPEST);
      }
      slots[value + START] = at;
      slots[value + FOLLOWER] = open;
      open = value;
      closer = closerOf(first);
      return token(at + 1);
    }
    slots[value + FOLLOWER] = size;
    return readScalar(value, at);
  }

  /** Closes the containers that end here, and returns the start of the next member or the end. */
  private int afterValue(int from) {
    int at = from;
    while (open != NONE) {
      at = token(at);
      if (bytes[at] == ',') {
        return token(at + 1);
      }
      at = expect(closer, at, closer == '}' ? "a comma or }" : "a comma or ]");
      int closed = open;
      open = table[closed + FOLLOWER];
      table[closed + END] = at;
      table[closed + FOLLOWER] = size;
      depth--;
      closer = open == NONE ? 0 : closerOf(bytes[table[open + START]]);
    }
    return at;
  }

  /** In ASCII, each closing bracket comes two after its opening one. */
  private static int closerOf(byte opener) {
    return opener + 2;
  }

  private int expect(int wanted, int at, String description) {
    if (bytes[at] != wanted) {
      throw unexpected(at, description);
    }
    return at + 1;
  }

  /** The index of the next byte that is no blank. */
  private int token(int from) {
    return from < limit && bytes[from] > ' ' ? from : afterBlanks(from);
  }

  private int afterBlanks(int from) {
    for (int at = from; at < limit; at++) {
      if (!isBlank(bytes[at])) {
        return at;
      }
      spansLines |= bytes[at] == '\n' || bytes[at] == '\r';
    }
    throw unexpected(limit, "");
  }

  static boolean isBlank(int value) {
    return value == ' ' || value == '\n' || value == '\r' || value == '\t';
  }

  /**
   * Keys recur, so the processor learns how many words each takes, and a word at a time is
   * quickest.
   */
  private int afterKey(int from) {
    long marks = marksInString(Words.padded(bytes, from));
    int at = from + Bytes.firstMarked(marks);
    return marks != 0 && at < limit && bytes[at] == '"' ? at + 1 : afterString(at);
  }

  /** Two words a step cover most values, whose lengths the processor cannot foresee. */
  private int afterString(int from) {
    for (int at = from; at < limit; ) {
      long low = marksInString(Words.padded(bytes, at));
      long high = marksInString(Words.padded(bytes, at + Long.BYTES));
      if ((low | high) == 0) {
        at += 2 * Long.BYTES;
        continue;
      }
      at += Bytes.firstMarked(low, high);
      if (at < limit && bytes[at] == '"') {
        return at + 1;
      }
      at = at < limit ? afterEscape(at) : at;
    }
    throw unexpected(limit, "");
  }

  /**
   * Marks quotes, backslashes and control characters; only the first mark is sure. Flipping one bit
   * makes a quote a space, and a space a quote, so that one subtraction finds it with the controls.
   */
  private long marksInString(long word) {
    return (((word ^ 2 * Bytes.LOW_BITS) - pastSpace) | Bytes.decrement(word ^ backslashes))
        & ~word
        & Bytes.HIGH_BITS;
  }

  private int afterEscape(int at) {
    if (bytes[at] != '\\') {
      throw new Broken(
          at,
          false,
          bytes[at] == '\n' || bytes[at] == '\r'
              ? "the line ends within a string"
              : "a string holds a control character");
    }
    hasEscapes = true;
    int letter = peek(at + 1);
    if (letter != 'u' && JsonWriter.ESCAPE_LETTERS.indexOf(letter) < 0 && letter != '/') {
      throw unexpected(at + 1, "the letter of an escape");
    }
    int end = letter == 'u' ? at + 6 : at + 2;
    for (int digit = at + 2; digit < end; digit++) {
      if (Character.digit(peek(digit), 16) < 0) {
        throw unexpected(digit, "a hexadecimal digit");
      }
    }
    return end;
  }

  private int afterScalar(int from) {
    int at = bytes[from] == '-' ? from + 1 : from;
    if (peek(at) > '9') {
      return afterWord(from);
    }
    at = peek(at) == '0' ? at + 1 : afterDigits(at, at == from ? "a value" : "a digit");
    if (peek(at) == '.') {
      at = afterDigits(at + 1, "a digit");
    }
    if ((peek(at) | 0x20) == 'e') {
      at = afterDigits(peek(at + 1) == '+' || peek(at + 1) == '-' ? at + 2 : at + 1, "a digit");
    }
    return at;
  }

  private int afterDigits(int from, String description) {
    int at = from;
    for (int count = Long.BYTES;
        count == Long.BYTES && at < limit;
        at = Math.min(at + count, limit)) {
      count = Numbers.leadingDigits(Words.padded(bytes, at));
    }
    if (at == from) {
      throw unexpected(at, description);
    }
    return at;
  }

  private int afterWord(int from) {
    for (int i = 0; i < WORDS.size(); i++) {
      Str word = WORDS.get(i);
      int length = Math.min(word.length(), limit - from);
      if (Bytes.same(bytes, from, word.bytes, 0, length)) {
        if (length < word.length()) {
          throw unexpected(limit, "");
        }
        return from + length;
      }
    }
    throw unexpected(from, "a value");
  }

  /** The byte at an index, or 0 past the end. */
  private int peek(int at) {
    return at < limit ? bytes[at] : 0;
  }

  private Broken unexpected(int at, String description) {
    return at >= limit
        ? new Broken(limit, true, "it ends before the value does")
        : new Broken(at, false, description + " should stand here");
  }
}
