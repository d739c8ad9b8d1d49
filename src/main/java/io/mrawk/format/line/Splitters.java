package io.mrawk.format.line;

import io.mrawk.regex.ClassSearch;
import io.mrawk.regex.Matcher;
import io.mrawk.runtime.Regexes;
import io.mrawk.runtime.value.RegexStr;
import io.mrawk.text.Str;
import io.mrawk.text.Utf8;

/** Chooses the splitter for a value of FS or FPAT, and holds those that need no tuning. */
public final class Splitters {

  private Splitters() {}

  /** Splits as FS does: a space means blanks, one character is itself, and more are a regex. */
  public static FieldSplitter forSeparator(Str separator, Regexes regexes) {
    if (separator.isEmpty()) {
      return new EachCharacter(regexes.isUtf8());
    }
    if (separator.length() > 1 || separator instanceof RegexStr) {
      return new AtMatches(regexes.matcher(separator), regexes.isUtf8());
    }
    return separator.at(0) == ' ' ? BlankSplitter.INSTANCE : new ByteSplitter(separator.at(0));
  }

  /** As {@link #forSeparator}, but a newline also ends a field where FS is one character. */
  public static FieldSplitter forParagraphs(Str separator, Regexes regexes) {
    if (separator.length() != 1 || separator.at(0) == ' ' || separator instanceof RegexStr) {
      return forSeparator(separator, regexes);
    }
    return new AtByteOrNewline(separator.bytes[separator.start]);
  }

  /** The index after the character at {@code at}, which lies before the end. */
  private static int after(Fields fields, int at, boolean utf8) {
    return at + (utf8 ? Utf8.width(fields.bytes, at, fields.end) : 1);
  }

  private record EachCharacter(boolean utf8) implements FieldSplitter {
    @Override
    public void split(Fields fields, int wanted) {
      while (fields.position < fields.end && fields.count < wanted) {
        int next = after(fields, fields.position, utf8);
        fields.add(fields.position, next);
        fields.position = next;
      }
      fields.complete = fields.position == fields.end;
    }
  }

  private record AtByteOrNewline(int separator) implements FieldSplitter {
    @Override
    public void split(Fields fields, int wanted) {
      int fieldStart = fields.start;
      for (int at = fieldStart; at < fields.end; at++) {
        if (fields.bytes[at] == separator || fields.bytes[at] == '\n') {
          fields.add(fieldStart, at);
          fieldStart = at + 1;
        }
      }
      fields.add(fieldStart, fields.end);
      fields.complete = true;
    }
  }

  /** Fields lie between the matches of a regex. */
  public static final class AtMatches implements FieldSplitter {
    // As in ByteSplitter, these are not final since each call of split makes one.
    private Matcher separator;
    private boolean utf8;

    public AtMatches(Matcher separator, boolean utf8) {
      this.separator = separator;
      this.utf8 = utf8;
    }

    @Override
    public void split(Fields fields, int wanted) {
      ClassSearch soleClass = separator.soleClass();
      if (soleClass != null) {
        splitAtClass(soleClass, fields, wanted);
      }
      if (!fields.complete && fields.count < wanted) {
        splitAtEach(fields, wanted);
      }
    }

    private void splitAtEach(Fields fields, int wanted) {
      int search = fields.position;
      while (search < fields.end
          && separator.find(fields.bytes, fields.start, fields.end, search)) {
        if (separator.end() == separator.start()) {
          // An empty match separates nothing.
          search = separator.end() < fields.end ? after(fields, separator.end(), utf8) : fields.end;
          continue;
        }
        fields.add(fields.position, separator.start());
        search = separator.end();
        fields.position = search;
        if (fields.count >= wanted) {
          return;
        }
      }
      fields.add(fields.position, fields.end);
      fields.complete = true;
    }
  }

  /**
   * Splits at a class such as {@code [ ,]+} by 64 bytes at a time, as far as it can tell its
   * members. Each place where a field meets a separator is the next bound.
   */
  private static void splitAtClass(ClassSearch separator, Fields fields, int wanted) {
    int next = 2 * fields.count + 2;
    fields.reserve(1)[next++] = fields.position;
    long inSeparator = 0;
    for (int block = fields.position; fields.count < wanted; block += Long.SIZE) {
      int end = block + Math.min(fields.end - block, Long.SIZE);
      if (!separator.isExactIn(fields.bytes, block, end)) {
        return;
      }
      int[] bounds = fields.reserve(Long.SIZE + 1);
      long members = separator.marks(fields.bytes, block, end);
      long edges = separator.isRepeated() ? members ^ (members << 1 | inSeparator) : members;
      for (; edges != 0; edges &= edges - 1) {
        int edge = block + Long.numberOfTrailingZeros(edges);
        bounds[next++] = edge;
        if (!separator.isRepeated()) {
          bounds[next++] = edge + 1;
        }
      }
      inSeparator = members >>> (Long.SIZE - 1);
      // A field counts once the start of the next one is known.
      fields.count = (next - 3) / 2;
      fields.position = bounds[2 * fields.count + 2];
      if (end - block < Long.SIZE) {
        fields.add(fields.position, end);
        fields.complete = true;
        return;
      }
    }
  }

  /** Fields are what the regex matches, as with FPAT and patsplit. */
  public record ByContent(Matcher content, boolean utf8) implements FieldSplitter {
    @Override
    public void split(Fields fields, int wanted) {
      while (fields.count < wanted) {
        if (fields.position == fields.end || !findField(fields)) {
          fields.complete = true;
          return;
        }
        fields.add(content.start(), content.end());
        fields.position = content.end();
      }
    }

    /** An empty field cannot follow straight on the last field; something must lie between. */
    private boolean findField(Fields fields) {
      int at = fields.position;
      return content.find(fields.bytes, fields.start, fields.end, at)
          && (fields.count == 0
              || content.end() > at
              || content.find(fields.bytes, fields.start, fields.end, after(fields, at, utf8)));
    }
  }
}
