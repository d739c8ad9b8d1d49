package io.mrawk.format.json;

import static io.mrawk.format.json.JsonScanner.END;
import static io.mrawk.format.json.JsonScanner.FOLLOWER;
import static io.mrawk.format.json.JsonScanner.KEY_END;
import static io.mrawk.format.json.JsonScanner.KEY_START;
import static io.mrawk.format.json.JsonScanner.SLOTS;
import static io.mrawk.format.json.JsonScanner.START;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.mrawk.runtime.Fault;
import io.mrawk.runtime.value.AwkArray;
import io.mrawk.runtime.value.HeldBytes;
import io.mrawk.runtime.value.InputStr;
import io.mrawk.runtime.value.JsonStr;
import io.mrawk.runtime.value.TableValue;
import io.mrawk.runtime.value.Value;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.Bytes;
import io.mrawk.text.MemoryLimit;
import io.mrawk.text.Str;
import io.mrawk.text.Utf8;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** One JSON text after another. Each is checked whole, once, when it is first asked about. */
public final class JsonDocument {
  /** The number of a value that is not there. The whole text has the number 0. */
  public static final int MISSING = -1;

  private static final int MOST_PATHS_KEPT = 1024;
  private static final int BYTES_PER_ENTRY = 96;

  /** A container with more values than this within it gets an index after as many lookups. */
  private static final int LONGEST_WALK = 64;

  final JsonScanner scanner = new JsonScanner();
  private final Map<Str, JsonPath> paths = new HashMap<>();

  /** For each long object or array of this text, its members by key or position. */
  private final Map<Integer, Map<Object, Integer>> indexes = new HashMap<>();

  private byte[] bytes = Str.EMPTY.bytes;
  private int from;
  private int to;
  private boolean isScanned;

  /** How many walks through long containers this text has had. */
  private int walked;

  /** Turns to a text, unless that is the one at hand. Its bytes must never change. */
  public JsonDocument of(byte[] text, int start, int end) {
    if (bytes != text || from != start || to != end) {
      turnTo(text, start, end, false);
    }
    return this;
  }

  /** {@code wasScanned} says that {@link #scanner} has just found this text to be one value. */
  void turnTo(byte[] text, int start, int end, boolean wasScanned) {
    if (bytes != text) {
      bytes = text;
    }
    from = start;
    to = end;
    isScanned = wasScanned;
    walked = 0;
    if (!indexes.isEmpty()) {
      indexes.clear();
    }
  }

  boolean isScanned() {
    return isScanned;
  }

  /** The path that a computed name spells. */
  public JsonPath path(Str name) {
    JsonPath path = paths.get(name);
    if (path == null) {
      if (paths.size() == MOST_PATHS_KEPT) {
        paths.clear();
      }
      MemoryLimit.claim(BYTES_PER_ENTRY + (long) Long.BYTES * name.length());
      Str kept = name.copy();
      path = new JsonPath(kept);
      paths.put(kept, path);
    }
    return path;
  }

  /** The whole text as a value, which is missing if the text is blank. */
  public int root() {
    return isScanned ? 0 : scan();
  }

  private int scan() {
    int start = afterBlanks(from);
    if (start == to) {
      return MISSING;
    }
    try {
      int end = afterBlanks(scanner.scan(bytes, start, to));
      if (end < to) {
        throw new JsonScanner.Broken(end, false, "more text follows the value");
      }
    } catch (JsonScanner.Broken broken) {
      throw new Fault(describe(broken, bytes, from));
    }
    isScanned = true;
    return 0;
  }

  private int afterBlanks(int start) {
    int at = start;
    while (at < to && JsonScanner.isBlank(bytes[at])) {
      at++;
    }
    return at;
  }

  /** Says what is wrong, and where in the text that starts at {@code start}. */
  static String describe(JsonScanner.Broken broken, byte[] text, int start) {
    int line = 1;
    int lineStart = start;
    for (int at; (at = Bytes.indexOf(text, lineStart, broken.at, '\n')) >= 0; line++) {
      lineStart = at + 1;
    }
    return "broken JSON at "
        + (line > 1 ? "line " + line + " of the record, " : "")
        + "column "
        + (1 + Utf8.count(text, lineStart, broken.at))
        + ": "
        + broken.getMessage();
  }

  /** Whether the whole text is one JSON value. */
  public boolean isValid() {
    try {
      return root() != MISSING;
    } catch (Fault broken) {
      return false;
    }
  }

  /** The value that a path leads to. Of two equal keys, the later counts. */
  public int find(JsonPath path) {
    int found = root() == MISSING ? MISSING : find(0, path, 0);
    return found == MISSING && path.inJqSpelling() != null
        ? find(Objects.requireNonNull(path.inJqSpelling()))
        : found;
  }

  private int find(int value, JsonPath path, int step) {
    if (step == path.steps()) {
      return value;
    }
    if (kind(value) == '[') {
      if (path.index(step) == 0) {
        throw new Fault("in the path \"" + path.name + "\", the elements of an array count from 1");
      }
      int element = element(value, path.index(step));
      return element == MISSING ? MISSING : find(element, path, step + 1);
    }
    int found = MISSING;
    // A key may hold dots, and so span several steps. The shortest that leads anywhere counts.
    for (int after = step + 1;
        found == MISSING && after <= path.steps() && kind(value) == '{';
        after++) {
      int member = member(value, path.key(step, after));
      found = member == MISSING ? MISSING : find(member, path, after);
    }
    return found;
  }

  private int member(int object, Str key) {
    if (isWorthIndexing(object)) {
      return index(object).getOrDefault(key, MISSING);
    }
    int[] table = scanner.table;
    int found = MISSING;
    for (int member = object + SLOTS;
        member < table[object + FOLLOWER];
        member = table[member + FOLLOWER]) {
      int start = table[member + KEY_START];
      int length = table[member + KEY_END] - start;
      if ((length == key.length() && !scanner.hasEscapes)
          ? Bytes.same(bytes, start, key.bytes, key.start, length)
          : scanner.hasEscapes && length >= key.length() && key(member).equals(key)) {
        found = member;
      }
    }
    return found;
  }

  private int element(int array, int index) {
    if (isWorthIndexing(array)) {
      return index(array).getOrDefault(index, MISSING);
    }
    int end = scanner.table[array + FOLLOWER];
    int element = array + SLOTS;
    for (int at = 1; at < index && element < end; at++) {
      element = scanner.table[element + FOLLOWER];
    }
    return index > 0 && element < end ? element : MISSING;
  }

  /** Walking is quicker for a few lookups, and an index keeps many from taking quadratic time. */
  private boolean isWorthIndexing(int container) {
    return scanner.table[container + FOLLOWER] - container > LONGEST_WALK * SLOTS
        && ++walked > LONGEST_WALK;
  }

  private Map<Object, Integer> index(int container) {
    Map<Object, Integer> index = indexes.get(container);
    if (index == null) {
      int end = scanner.table[container + FOLLOWER];
      MemoryLimit.claim((long) BYTES_PER_ENTRY * (end - container) / SLOTS);
      index = new HashMap<>();
      for (int member = container + SLOTS;
          member < end;
          member = scanner.table[member + FOLLOWER]) {
        index.put(kind(container) == '[' ? index.size() + 1 : key(member), member);
      }
      indexes.put(container, index);
    }
    return index;
  }

  /** A value's kind is its first byte. */
  private byte kind(int value) {
    return bytes[scanner.table[value + START]];
  }

  private Str key(int member) {
    return string(scanner.table[member + KEY_START], scanner.table[member + KEY_END]);
  }

  /** What a script sees of a value. */
  public Str scalar(int value) {
    if (value == MISSING) {
      return JsonStr.NULL;
    }
    int start = scanner.table[value + START];
    int end = scanner.table[value + END];
    return switch (bytes[start]) {
      case '"' -> string(start + 1, end - 1);
      case '{', '[' -> new JsonStr(bytes, start, end);
      case 't', 'f' -> InputStr.ofBoolean(bytes[start] == 't');
      case 'n' -> JsonStr.NULL;
      default ->
          bytes[end - 1] <= '9' ? new TableValue(bytes, start, end) : namedNumber(bytes[start]);
    };
  }

  /** NaN and the infinities, as awk spells them. */
  private static Str namedNumber(byte first) {
    Str word = Str.of(first == 'N' ? "+nan" : first == '-' ? "-inf" : "+inf");
    return new TableValue(word.bytes, 0, word.end);
  }

  private Str string(int start, int end) {
    return scanner.hasEscapes && Bytes.indexOf(bytes, start, end, '\\') >= 0
        ? unescape(start, end)
        : new Str(bytes, start, end);
  }

  /** Half a surrogate pair becomes U+FFFD. */
  private Str unescape(int start, int end) {
    ByteBuilder plain = new ByteBuilder(end - start);
    int at = start;
    for (int escape; (escape = Bytes.indexOf(bytes, at, end, '\\')) >= 0; ) {
      plain.append(bytes, at, escape);
      char unit = unitAt(escape);
      at = escape + (bytes[escape + 1] == 'u' ? 6 : 2);
      if (at < end && bytes[at] == '\\' && Character.isSurrogatePair(unit, unitAt(at))) {
        Utf8.append(plain, Character.toCodePoint(unit, unitAt(at)));
        at += 6;
      } else {
        Utf8.append(plain, Character.isSurrogate(unit) ? JsonWriter.REPLACEMENT : unit);
      }
    }
    plain.append(bytes, at, end);
    return new Str(plain.array(), 0, plain.length());
  }

  private char unitAt(int escape) {
    int letter = bytes[escape + 1];
    if (letter == 'u') {
      return (char) Integer.parseInt(new String(bytes, escape + 2, 4, ISO_8859_1), 16);
    }
    return letter == '/'
        ? '/'
        : JsonWriter.ESCAPED.charAt(JsonWriter.ESCAPE_LETTERS.indexOf(letter));
  }

  /** The word that {@code json_type} gives. */
  public String typeName(int value) {
    return value == MISSING
        ? "missing"
        : switch (kind(value)) {
          case '{' -> "object";
          case '[' -> "array";
          case '"' -> "string";
          case 't', 'f' -> "boolean";
          case 'n' -> "null";
          default -> "number";
        };
  }

  /** Replaces an array's elements with the text's. A lone scalar is a list of one. */
  public void fill(AwkArray array) {
    array.clear();
    if (root() == MISSING || kind(0) == 'n') {
      return;
    }
    if (isContainer(0)) {
      fill(0, array);
    } else {
      array.put(1, valueOf(0));
    }
  }

  private void fill(int container, AwkArray array) {
    array.jsonBracket = kind(container);
    int[] table = scanner.table;
    for (int member = container + SLOTS;
        member < table[container + FOLLOWER];
        member = table[member + FOLLOWER]) {
      if (kind(container) == '[') {
        array.put(array.size() + 1L, valueOf(member));
      } else {
        array.put(key(member), valueOf(member));
      }
    }
  }

  private Value valueOf(int value) {
    if (!isContainer(value)) {
      return Value.of(scalar(value));
    }
    AwkArray subarray = new AwkArray(true);
    fill(value, subarray);
    return new Value(subarray, 0);
  }

  boolean isContainer(int value) {
    return kind(value) == '{' || kind(value) == '[';
  }

  public void addTo(HeldBytes held) {
    paths.clear();
    held.add((long) Integer.BYTES * scanner.table.length);
    for (Map<Object, Integer> index : indexes.values()) {
      held.add((long) BYTES_PER_ENTRY * index.size());
    }
    held.addValue(bytes);
  }
}
