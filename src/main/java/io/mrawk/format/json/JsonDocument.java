package io.mrawk.format.json;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import io.mrawk.runtime.Fault;
import io.mrawk.runtime.value.AwkArray;
import io.mrawk.runtime.value.HeldBytes;
import io.mrawk.runtime.value.InputStr;
import io.mrawk.runtime.value.JsonStr;
import io.mrawk.runtime.value.Value;
import io.mrawk.text.MemoryLimit;
import io.mrawk.text.Str;
import io.mrawk.text.Utf8;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/**
 * One JSON text after another, each parsed only as far as it is asked about. The values met so far
 * are numbered in the order in which they start, from 0 for the whole text, and none is parsed
 * twice.
 */
public final class JsonDocument {
  /** The number of a value that is not there. */
  public static final int MISSING = -1;

  // A value's kind is its first byte, but for these two.
  private static final byte NUMBER = '0';
  private static final byte ESCAPED_STRING = '\\';

  private static final int FIRST_CAPACITY = 32;
  private static final int BYTES_PER_VALUE = 24;
  private static final int MOST_PATHS_KEPT = 1024;
  private static final int MOST_KEY_BYTES_KEPT = 256 << 10;

  /** A container is walked this far, and one that is longer gets an index. */
  private static final int LONGEST_WALK = 64;

  private static final int BYTES_PER_INDEX_ENTRY = 64;

  /** For each long object or array of this text, its values by key or position. */
  private final Map<Integer, Map<Object, Integer>> indexes = new HashMap<>();

  private JsonTokens tokens = new JsonTokens();
  private final Map<Str, JsonPath> paths = new HashMap<>();

  private byte[] bytes = Str.EMPTY.bytes;
  private int from;
  private int to;

  /** The end of the text without the blanks after it. */
  private int trimmedEnd;

  private int count;

  /** The innermost object or array whose end has not been read. */
  private int open;

  private byte[] kinds = new byte[FIRST_CAPACITY];
  private String[] keys = new String[FIRST_CAPACITY];
  private int[] starts = new int[FIRST_CAPACITY];

  /** Where each value ends. While it is open, this holds the value that it lies in. */
  private int[] ends = new int[FIRST_CAPACITY];

  /** The first value that is not within each; 0 while it is open. */
  private int[] followers = new int[FIRST_CAPACITY];

  /** Turns to a text, unless that is the one at hand. Its bytes must never change. */
  public JsonDocument of(byte[] text, int start, int end) {
    if (bytes != text || from != start || to != end) {
      bytes = text;
      from = start;
      to = end;
      count = 0;
    }
    return this;
  }

  /** The path that a computed name spells. */
  public JsonPath path(Str name) {
    JsonPath path = paths.get(name);
    if (path == null) {
      if (paths.size() == MOST_PATHS_KEPT) {
        paths.clear();
      }
      MemoryLimit.claim((long) BYTES_PER_VALUE * name.length());
      path = new JsonPath(name);
      paths.put(name.copy(), path);
    }
    return path;
  }

  /** The whole text as a value, which is missing if the text is blank. */
  public int root() {
    return count > 0 ? 0 : begin();
  }

  /** The first value in the text that a path leads to. */
  public int find(JsonPath path) {
    return root() == MISSING ? MISSING : find(0, path, 0);
  }

  private int find(int value, JsonPath path, int step) {
    if (step == path.steps()) {
      return value;
    }
    if (kinds[value] == '[') {
      int element = element(value, path.index(step));
      return element == MISSING ? MISSING : find(element, path, step + 1);
    }
    int walked = 0;
    for (int member = first(value); member != MISSING; member = next(value, member)) {
      if (++walked > LONGEST_WALK) {
        return findByIndex(value, path, step);
      }
      int after = path.stepAfter(keys[member], step);
      int found = after < 0 ? MISSING : find(member, path, after);
      if (found != MISSING) {
        return found;
      }
    }
    return MISSING;
  }

  private int findByIndex(int object, JsonPath path, int step) {
    int earliest = MISSING;
    for (int after = step + 1; after <= path.steps(); after++) {
      int member = index(object).getOrDefault(path.key(step, after), MISSING);
      int found = member == MISSING ? MISSING : find(member, path, after);
      earliest = found != MISSING && (earliest == MISSING || found < earliest) ? found : earliest;
    }
    return earliest;
  }

  private Map<Object, Integer> index(int container) {
    Map<Object, Integer> index = indexes.get(container);
    if (index == null) {
      finish(container);
      MemoryLimit.claim((long) BYTES_PER_INDEX_ENTRY * (followers[container] - container));
      index = new HashMap<>();
      for (int child = first(container); child != MISSING; child = next(container, child)) {
        index.putIfAbsent(kinds[container] == '[' ? index.size() + 1 : keys[child], child);
      }
      indexes.put(container, index);
    }
    return index;
  }

  private int element(int array, int index) {
    if (index > LONGEST_WALK) {
      return index(array).getOrDefault(index, MISSING);
    }
    int element = index == 0 ? MISSING : first(array);
    for (int at = 1; at < index && element != MISSING; at++) {
      element = next(array, element);
    }
    return element;
  }

  private int first(int container) {
    return within(container, container + 1);
  }

  private int next(int container, int child) {
    finish(child);
    return within(container, followers[child]);
  }

  private int within(int container, int value) {
    if (value == count && followers[container] == 0) {
      advance();
    }
    return followers[container] == 0 || value < followers[container] ? value : MISSING;
  }

  private void finish(int value) {
    while (followers[value] == 0) {
      advance();
    }
  }

  /** What a script sees of a value. */
  public Str scalar(int value) {
    if (value == MISSING) {
      return JsonStr.NULL;
    }
    finish(value);
    int start = starts[value];
    int end = ends[value];
    return switch (kinds[value]) {
      case '"' -> new Str(bytes, start + 1, end - 1);
      case NUMBER -> new InputStr(bytes, start, end);
      case ESCAPED_STRING -> unescape(start + 1, end - 1);
      case 't', 'f' -> InputStr.ofBoolean(kinds[value] == 't');
      case 'n' -> JsonStr.NULL;
      default -> new JsonStr(bytes, start, end);
    };
  }

  private Str unescape(int start, int end) {
    try {
      return tokens.unescape(start, end);
    } catch (IOException e) {
      throw broken(e);
    }
  }

  /** The word that {@code json_type} gives. */
  public String typeName(int value) {
    return value == MISSING
        ? "missing"
        : switch (kinds[value]) {
          case '{' -> "object";
          case '[' -> "array";
          case NUMBER -> "number";
          case 't', 'f' -> "boolean";
          case 'n' -> "null";
          default -> "string";
        };
  }

  /** Whether the whole text is one JSON value. */
  public boolean isValid() {
    try {
      if (root() != MISSING) {
        finish(0);
      }
      return count > 0;
    } catch (Fault broken) {
      return false;
    }
  }

  /** Replaces an array's elements with the text's. A lone scalar is a list of one. */
  public void fill(AwkArray array) {
    array.clear();
    if (root() == MISSING || kinds[0] == 'n') {
      return;
    }
    if (isContainer(0)) {
      finish(0);
      fill(0, array);
    } else {
      array.put(1, valueOf(0));
    }
  }

  private void fill(int container, AwkArray array) {
    array.jsonBracket = kinds[container];
    for (int child = first(container); child != MISSING; child = next(container, child)) {
      if (kinds[container] == '[') {
        array.put(array.size() + 1L, valueOf(child));
      } else {
        Str key = Str.of(keys[child]);
        if (array.cell(key, false) == AwkArray.ABSENT) {
          array.put(key, valueOf(child));
        }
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

  private boolean isContainer(int value) {
    return kinds[value] == '{' || kinds[value] == '[';
  }

  private int begin() {
    trimmedEnd = to;
    while (trimmedEnd > from && isBlank(bytes[trimmedEnd - 1])) {
      trimmedEnd--;
    }
    if (trimmedEnd == from) {
      return MISSING;
    }
    if (tokens.keyBytes() > MOST_KEY_BYTES_KEPT) {
      tokens = new JsonTokens();
      Arrays.fill(keys, "");
    }
    indexes.clear();
    tokens.restart(bytes, from, trimmedEnd);
    open = MISSING;
    advance();
    // A line that was cut short must not pass for whole because the script reads only its start.
    if (bytes[trimmedEnd - 1] != (kinds[0] == '{' ? '}' : ']')) {
      finish(0);
    }
    return 0;
  }

  private static boolean isBlank(byte value) {
    return value == ' ' || value == '\t' || value == '\r' || value == '\n';
  }

  /** Reads the start of one more value, or the end of the open one. */
  private void advance() {
    try {
      JsonToken token = tokens.nextToken();
      String key = "";
      if (token == JsonToken.FIELD_NAME) {
        key = tokens.currentKey();
        token = tokens.nextToken();
      }
      if (Objects.requireNonNull(token).isStructEnd()) {
        int closed = open;
        open = ends[closed];
        ends[closed] = tokens.position();
        followers[closed] = count;
      } else {
        add(token, key);
      }
    } catch (IOException e) {
      throw broken(e);
    }
    if (open == MISSING && tokens.position() < trimmedEnd) {
      throw broken(tokens.position(), "more text follows the value");
    }
  }

  private void add(JsonToken token, String key) throws IOException {
    if (count == kinds.length) {
      grow();
    }
    int value = count++;
    int position = tokens.position();
    keys[value] = key;
    starts[value] = position - 1;
    followers[value] = count;
    if (token == JsonToken.VALUE_STRING) {
      kinds[value] = tokens.passString() ? ESCAPED_STRING : (byte) '"';
      ends[value] = tokens.position();
    } else if (token.isNumeric()) {
      requireEndOfNumber(position);
      kinds[value] = NUMBER;
      starts[value] = position - tokens.getTextLength();
      ends[value] = position;
    } else {
      kinds[value] = token.asByteArray()[0];
      if (token.isStructStart()) {
        followers[value] = 0;
        ends[value] = open;
        open = value;
      }
    }
  }

  /** The parser would object only at the next token, by when a script has taken 1.2.3 for 1.2. */
  private void requireEndOfNumber(int at) {
    if (at < trimmedEnd && open != MISSING) {
      byte next = bytes[at];
      if (next != ',' && next != '}' && next != ']' && !isBlank(next)) {
        throw broken(at, "a number is followed by other text");
      }
    }
  }

  private void grow() {
    int capacity = count + count / 2;
    MemoryLimit.claim((long) BYTES_PER_VALUE * capacity);
    kinds = Arrays.copyOf(kinds, capacity);
    keys = Arrays.copyOf(keys, capacity);
    starts = Arrays.copyOf(starts, capacity);
    ends = Arrays.copyOf(ends, capacity);
    followers = Arrays.copyOf(followers, capacity);
  }

  private Fault broken(IOException cause) {
    String reason = String.valueOf(cause.getMessage());
    long at = tokens.position();
    if (cause instanceof JsonProcessingException syntax) {
      reason = syntax.getOriginalMessage();
      at = syntax.getLocation() == null ? at : syntax.getLocation().getByteOffset();
    }
    if (cause instanceof JsonEOFException || reason.startsWith("Unexpected end-of-input")) {
      return broken(trimmedEnd, "it ends before the value does; a record must fit on one line");
    }
    if (cause instanceof StreamConstraintsException) {
      return broken((int) at, reason.replaceFirst(", from `.*", ")"));
    }
    // The rest of such a message is advice on the parser's own settings.
    return broken(
        (int) at,
        reason.replaceFirst(
            " \\(for \\w+ starting at.*|: (enable|maybe a) .*| \\(consider .*", ""));
  }

  private Fault broken(int at, String reason) {
    count = 0;
    int column = 1 + Utf8.count(bytes, from, Math.max(from, Math.min(at, to)));
    return new Fault("broken JSON at column " + column + ": " + reason);
  }

  public void addTo(HeldBytes held) {
    paths.clear();
    held.add((long) BYTES_PER_VALUE * kinds.length + tokens.keyBytes());
    for (Map<Object, Integer> index : indexes.values()) {
      held.add((long) BYTES_PER_INDEX_ENTRY * index.size());
    }
    held.addValue(bytes);
  }
}
