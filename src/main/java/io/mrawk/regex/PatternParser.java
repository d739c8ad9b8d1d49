package io.mrawk.regex;

import io.mrawk.text.MemoryLimit;
import io.mrawk.text.Str;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Parses one pattern. Like gawk it takes an operator that cannot apply, such as a leading {@code
 * *}, as an ordinary character.
 */
final class PatternParser {
  /** The most bytes in a pattern, and the most instructions once its counts are written out. */
  private static final int MAX_SIZE = 1_000_000;

  /** Of groups and repetitions. Every pass over the nodes recurses this deep. */
  private static final int MAX_NESTING = 250;

  private static final int MAX_COUNT = 32_767;
  private static final int ABSENT = -1;
  private static final int BYTES_PER_PATTERN_BYTE = 32;

  private final PatternText text;
  private final int flags;
  private final Map<Integer, PatternNode> literals = new HashMap<>();
  int groupCount;
  private int openGroups;

  /** An upper bound on the instructions for all that has been parsed. */
  private long size;

  /** The deepest nesting within the piece being parsed. */
  private int nesting;

  PatternParser(Str pattern, int flags) {
    MemoryLimit.claim((long) BYTES_PER_PATTERN_BYTE * pattern.length());
    if (pattern.length() > MAX_SIZE) {
      throw new RegexException("the pattern is longer than the limit of 1,000,000 bytes", 0);
    }
    this.text = new PatternText(pattern, flags);
    this.flags = flags;
  }

  /** Parses alternatives up to the end of the pattern or of the open group. */
  PatternNode parse() {
    List<PatternNode> branches = new ArrayList<>();
    boolean optional = false;
    do {
      List<PatternNode> parts = pieces();
      if (parts.isEmpty()) {
        optional = true;
      } else {
        branches.add(parts.size() == 1 ? parts.get(0) : new PatternNode.Sequence(parts));
      }
      size++;
    } while (text.accept('|'));
    if (optional) {
      branches.add(new PatternNode.Sequence(List.of()));
    }
    return branches.size() == 1 ? branches.get(0) : new PatternNode.Choice(branches);
  }

  private List<PatternNode> pieces() {
    List<PatternNode> parts = new ArrayList<>();
    while (!text.atEnd() && text.peek(0) != '|' && (text.peek(0) != ')' || openGroups == 0)) {
      parts.add(piece());
    }
    return parts;
  }

  private PatternNode piece() {
    int start = text.at;
    long sizeBefore = size++;
    int nestingBefore = nesting;
    nesting = 0;
    PatternNode node = atom();
    PatternNode.Repeat repeat = node instanceof PatternNode.Check ? null : repetition(node);
    for (; repeat != null; repeat = repetition(node)) {
      node = repeat;
      int copies = Math.max(Math.max(repeat.least(), repeat.most()), 1);
      size = sizeBefore + (size - sizeBefore + 1) * copies + 1;
      nesting++;
      checkLimits(start, nesting);
    }
    checkLimits(start, nesting);
    nesting = Math.max(nesting, nestingBefore);
    return node;
  }

  private void checkLimits(int position, int depth) {
    if (depth > MAX_NESTING) {
      throw text.fault(position, "groups and repetitions nest deeper than the limit of 250");
    }
    if (size > MAX_SIZE) {
      throw text.fault(
          position, "the pattern with its repetitions is bigger than the limit of 1,000,000 items");
    }
  }

  private PatternNode atom() {
    int start = text.at;
    int code = text.next();
    return switch (code) {
      case '(' -> group(start);
      case '[' -> new PatternNode.Chars(new BracketParser(text, flags).parse());
      case '.' -> new PatternNode.Chars(new CharSet(flags).negate());
      case '^' -> new PatternNode.Check(Assertion.TEXT_START);
      case '$' -> new PatternNode.Check(Assertion.TEXT_END);
      case '\\' -> escape(start);
      default -> literal(code);
    };
  }

  private PatternNode group(int start) {
    checkLimits(start, ++openGroups);
    int number = ++groupCount;
    PatternNode body = parse();
    if (!text.accept(')')) {
      throw text.fault(start, "'(' is never closed; write '\\(' to match a parenthesis");
    }
    openGroups--;
    nesting++;
    return new PatternNode.Group(body, number);
  }

  private PatternNode escape(int start) {
    if (text.atEnd()) {
      throw text.fault(start, "a backslash ends the pattern; write two to match one");
    }
    int code = text.next();
    if ((flags & Regex.POSIX) != 0) {
      return literal(code);
    }
    return switch (code) {
      case '`' -> new PatternNode.Check(Assertion.TEXT_START);
      case '\'' -> new PatternNode.Check(Assertion.TEXT_END);
      case '<' -> new PatternNode.Check(Assertion.WORD_START);
      case '>' -> new PatternNode.Check(Assertion.WORD_END);
      case 'y' -> new PatternNode.Check(Assertion.WORD_BOUNDARY);
      case 'B' -> new PatternNode.Check(Assertion.NOT_WORD_BOUNDARY);
      case 'w' -> new PatternNode.Chars(CharSet.wordCharacters(flags));
      case 'W' -> new PatternNode.Chars(CharSet.wordCharacters(flags).negate());
      case 's' -> new PatternNode.Chars(new CharSet(flags).add(NamedClass.SPACE));
      case 'S' -> new PatternNode.Chars(new CharSet(flags).add(NamedClass.SPACE).negate());
      default -> literal(code);
    };
  }

  private PatternNode literal(int code) {
    PatternNode node = literals.get(code);
    if (node == null) {
      node = new PatternNode.Chars(new CharSet(flags).add(code, code));
      literals.put(code, node);
    }
    return node;
  }

  private PatternNode.@Nullable Repeat repetition(PatternNode body) {
    if (text.accept('*')) {
      return new PatternNode.Repeat(body, 0, PatternNode.UNBOUNDED);
    }
    if (text.accept('+')) {
      return new PatternNode.Repeat(body, 1, PatternNode.UNBOUNDED);
    }
    if (text.accept('?')) {
      return new PatternNode.Repeat(body, 0, 1);
    }
    return (flags & Regex.NO_INTERVALS) == 0 && text.accept('{')
        ? interval(body, text.at - 1)
        : null;
  }

  /** Gives null, and leaves the brace unread, if what follows it does not look like counts. */
  private PatternNode.@Nullable Repeat interval(PatternNode body, int start) {
    int least = count();
    boolean comma = text.accept(',');
    int most = comma ? count() : least;
    boolean closed = text.accept('}');
    if (closed ? !comma && least == ABSENT : text.accept(',')) {
      throw text.fault(start, "'" + text.since(start) + "' is not a count like {2} or {2,5}");
    }
    if (!closed) {
      text.at = start;
      return null;
    }
    if (Math.max(least, most) > MAX_COUNT) {
      throw text.fault(start, "the count '" + text.since(start) + "' is above the limit of 32,767");
    }
    if (most != ABSENT && most < least) {
      throw text.fault(start, "the counts in '" + text.since(start) + "' run backwards");
    }
    return new PatternNode.Repeat(
        body, Math.max(least, 0), most == ABSENT ? PatternNode.UNBOUNDED : most);
  }

  private int count() {
    int value = ABSENT;
    while (text.peek(0) >= '0' && text.peek(0) <= '9') {
      value = Math.min(Math.max(value, 0) * 10 + text.next() - '0', MAX_COUNT + 1);
    }
    return value;
  }
}
