package io.mrawk.runtime;

import io.mrawk.regex.ClassSearch;
import io.mrawk.regex.Matcher;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.Bytes;
import io.mrawk.text.Str;
import io.mrawk.text.Utf8;

/** The work of sub, gsub and gensub. */
public final class Substitution {
  public static final int EVERY_MATCH = 0;

  private Substitution() {}

  /** What backslashes in a replacement mean. */
  public enum Style {
    /** {@code \\} stays as it is unless an ampersand or another pair follows. */
    GAWK,
    /** {@code \\} is one backslash. */
    POSIX,
    /** {@code \1} is a group, and a backslash before anything else is dropped. */
    GENSUB
  }

  /**
   * Appends the subject with match number {@code which} replaced, or {@link #EVERY_MATCH}, and
   * returns how many were. If none was, it appends nothing.
   */
  public static int replace(
      Matcher matcher,
      Str subject,
      Str replacement,
      Style style,
      int which,
      boolean utf8,
      ByteBuilder out) {
    ClassSearch members = matcher.soleClass();
    boolean isBytes =
        matcher.soleByte() >= 0
            || (members != null && members.isExactIn(subject.bytes, subject.start, subject.end));
    return which == EVERY_MATCH && isBytes && isPlain(replacement)
        ? replaceBytes(matcher, subject, replacement, out)
        : replaceMatches(matcher, subject, replacement, style, which, utf8, out);
  }

  /** Finds a block's matches at once, so that no search waits for the one before. */
  private static int replaceBytes(Matcher matcher, Str subject, Str replacement, ByteBuilder out) {
    ClassSearch members = matcher.soleClass();
    boolean isRepeated = members != null && members.isRepeated();
    long wanted = Bytes.repeat(matcher.soleByte());
    int copied = subject.start;
    int replaced = 0;
    for (int block = subject.start, end; block < subject.end; block = end) {
      end = block + Math.min(subject.end - block, Bytes.BLOCK);
      long bits =
          members == null
              ? Bytes.marks(subject.bytes, block, end, wanted)
              : members.marks(subject.bytes, block, end);
      for (; bits != 0; bits &= bits - 1) {
        int found = block + Long.numberOfTrailingZeros(bits);
        if (!isRepeated || found > copied || replaced == 0) {
          out.append(subject.bytes, copied, found);
          out.append(replacement);
          replaced++;
        }
        copied = found + 1;
      }
    }
    if (replaced > 0) {
      out.append(subject.bytes, copied, subject.end);
    }
    return replaced;
  }

  private static int replaceMatches(
      Matcher matcher,
      Str subject,
      Str replacement,
      Style style,
      int which,
      boolean utf8,
      ByteBuilder out) {
    byte[] bytes = subject.bytes;
    int end = subject.end;
    boolean plain = isPlain(replacement);
    int copied = subject.start;
    int lastEnd = -1;
    int seen = 0;
    int replaced = 0;
    for (int at = subject.start; at <= end && matcher.find(bytes, subject.start, end, at); ) {
      at = matcher.end();
      // An empty match straight after another match does not count.
      if (at != lastEnd && (++seen == which || which == EVERY_MATCH)) {
        out.append(bytes, copied, matcher.start());
        if (plain) {
          out.append(replacement);
        } else {
          expand(matcher, subject, replacement, style, out);
        }
        copied = at;
        replaced++;
        if (which != EVERY_MATCH) {
          break;
        }
      }
      lastEnd = at;
      if (at == matcher.start()) {
        at += utf8 && at < end ? Utf8.width(bytes, at, end) : 1;
      }
    }
    if (replaced > 0) {
      out.append(bytes, copied, end);
    }
    return replaced;
  }

  private static boolean isPlain(Str replacement) {
    for (int at = replacement.start; at < replacement.end; at++) {
      if (replacement.bytes[at] == '&' || replacement.bytes[at] == '\\') {
        return false;
      }
    }
    return true;
  }

  private static void expand(
      Matcher matcher, Str subject, Str replacement, Style style, ByteBuilder out) {
    int[] groups = null;
    for (int at = 0; at < replacement.length(); at++) {
      int value = replacement.at(at);
      int next = replacement.peek(at + 1);
      if (value == '&') {
        out.append(subject.bytes, matcher.start(), matcher.end());
      } else if (value != '\\' || next < 0) {
        out.append(value);
      } else if (style == Style.GENSUB && next >= '0' && next <= '9') {
        groups =
            groups == null ? matcher.groups(subject.bytes, subject.start, subject.end) : groups;
        appendGroup(subject, groups, next - '0', out);
        at++;
      } else {
        at += appendEscape(replacement, at, style, out);
      }
    }
  }

  private static void appendGroup(Str subject, int[] groups, int group, ByteBuilder out) {
    if (2 * group < groups.length && groups[2 * group] >= 0) {
      out.append(subject.bytes, groups[2 * group], groups[2 * group + 1]);
    }
  }

  /**
   * Appends what the backslash at {@code at} stands for, and returns how many more bytes it used.
   */
  private static int appendEscape(Str replacement, int at, Style style, ByteBuilder out) {
    int next = replacement.at(at + 1);
    if (next == '&' || style == Style.GENSUB || (next == '\\' && style == Style.POSIX)) {
      out.append(next);
      return 1;
    }
    out.append('\\');
    if (next != '\\') {
      return 0;
    }
    int third = replacement.peek(at + 2);
    int fourth = replacement.peek(at + 3);
    if (third == '\\' && (fourth == '&' || fourth == '\\')) {
      out.append(fourth);
      return 3;
    }
    return third == '&' ? 1 : 0;
  }
}
