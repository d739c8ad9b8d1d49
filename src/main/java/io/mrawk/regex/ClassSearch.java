package io.mrawk.regex;

import io.mrawk.text.Bytes;
import org.jspecify.annotations.Nullable;

/** Matches a pattern that is one class, or one class repeated, while characters are one byte. */
public final class ClassSearch {
  private final ByteSet starts;
  private final ByteSet members;
  private final boolean repeated;
  private final boolean wide;

  private ClassSearch(CharSet set, boolean repeated, WorkMeter meter) {
    this.repeated = repeated;
    wide = set.mayContainWide();
    members = new ByteSet(meter).add(set, false);
    starts = wide ? new ByteSet(meter).add(set, true) : members;
  }

  /** The search for a pattern, or null if it has another shape. */
  static @Nullable ClassSearch of(PatternNode root, WorkMeter meter) {
    if (root instanceof PatternNode.Repeat run
        && run.least() == 1
        && run.most() == PatternNode.UNBOUNDED) {
      return run.body() instanceof PatternNode.Chars one
          ? new ClassSearch(one.set(), true, meter)
          : null;
    }
    return root instanceof PatternNode.Chars one ? new ClassSearch(one.set(), false, meter) : null;
  }

  public boolean isRepeated() {
    return repeated;
  }

  /** Whether {@link #marks} is right for a range, where a wide character might be a member. */
  public boolean isExactIn(byte[] bytes, int from, int to) {
    return !wide || Bytes.isAscii(bytes, from, to);
  }

  /** A bit for each member of the class in a range of up to 64 bytes. */
  public long marks(byte[] bytes, int from, int to) {
    return members.marks(bytes, from, to);
  }

  /** The first place where a match may start, or {@code to}. */
  int start(byte[] bytes, int from, int to) {
    return starts.find(bytes, from, to);
  }

  /** The end of the match at a {@link #start}, or -1 if that depends on a wide character. */
  int end(byte[] bytes, int start, int to) {
    if (!repeated) {
      return wide && bytes[start] < 0 ? -1 : start + 1;
    }
    int end = members.skip(bytes, start, to);
    return wide && end < to && bytes[end] < 0 ? -1 : end;
  }
}
