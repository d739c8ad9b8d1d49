package io.mrawk.runtime;

import io.mrawk.regex.Matcher;
import io.mrawk.regex.Regex;
import io.mrawk.regex.RegexException;
import io.mrawk.text.Language;
import io.mrawk.text.Str;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The matchers of one run, compiled on first use. They follow IGNORECASE. */
public final class Regexes {
  /** Each matcher holds automata, so a script that makes endless regexes must not keep them all. */
  private static final int CACHE_SIZE = 1000;

  /** A shorter pattern is hashed sooner than it is found by its identity. */
  private static final int LONG_PATTERN = 256;

  private static final int LONG_PATTERN_SLOTS = 4096;

  /** The reference is weak because the string may be a slice of a large buffer of input. */
  private static final class LongPattern extends WeakReference<Str> {
    final Matcher matcher;
    final boolean ignoresCase;

    LongPattern(Str text, Matcher matcher, boolean ignoresCase) {
      super(text);
      this.ignoresCase = ignoresCase;
      this.matcher = matcher;
    }
  }

  private @Nullable LongPattern[] longPatterns = {};
  private final Control control;
  private final Map<Str, Matcher> byText = new HashMap<>();
  private final Map<Str, Matcher> byTextInOtherCase = new HashMap<>();
  private @Nullable Matcher[] byLiteral;
  private final int baseFlags;
  private boolean ignoreCase;

  public Regexes(int literalCount, boolean utf8, Language language, Control control) {
    this.control = control;
    byLiteral = new Matcher[literalCount];
    baseFlags =
        (utf8 ? Regex.UTF8 : 0)
            | (language == Language.GAWK ? 0 : Regex.POSIX)
            | (language == Language.MAWK ? Regex.NO_INTERVALS : 0);
  }

  /** Makes room for the literals of code that has been built after the run began. */
  public void reserve(int literalCount) {
    byLiteral = Arrays.copyOf(byLiteral, Math.max(literalCount, byLiteral.length));
  }

  public boolean isUtf8() {
    return (baseFlags & Regex.UTF8) != 0;
  }

  public void ignoreCase(boolean ignore) {
    if (ignore != ignoreCase) {
      ignoreCase = ignore;
      Arrays.fill(byLiteral, null);
    }
  }

  /** The matcher for the program's regex literal of this number. */
  public Matcher literal(int number, Str pattern) {
    Matcher matcher = byLiteral[number];
    if (matcher == null) {
      matcher = matcher(pattern);
      byLiteral[number] = matcher;
    }
    return matcher;
  }

  public Matcher matcher(Str pattern) {
    return pattern.length() < LONG_PATTERN ? byText(pattern) : byIdentity(pattern);
  }

  /** A string that stays in a variable is the same object at each use, and need not be hashed. */
  @SuppressWarnings("ReferenceEquality")
  private Matcher byIdentity(Str pattern) {
    if (longPatterns.length == 0) {
      longPatterns = new LongPattern[LONG_PATTERN_SLOTS];
    }
    int slot = System.identityHashCode(pattern) & (LONG_PATTERN_SLOTS - 1);
    LongPattern known = longPatterns[slot];
    if (known == null || known.get() != pattern || known.ignoresCase != ignoreCase) {
      known = new LongPattern(pattern, byText(pattern), ignoreCase);
      longPatterns[slot] = known;
    }
    return known.matcher;
  }

  private Matcher byText(Str pattern) {
    Map<Str, Matcher> cache = ignoreCase ? byTextInOtherCase : byText;
    Matcher matcher = cache.get(pattern);
    if (matcher == null) {
      Str kept = pattern.copy();
      matcher = unshared(kept);
      if (cache.size() == CACHE_SIZE) {
        drop(cache);
      }
      cache.put(kept, matcher);
    }
    return matcher;
  }

  public Matcher unshared(Str pattern) {
    try {
      return Regex.compile(pattern, baseFlags | (ignoreCase ? Regex.IGNORE_CASE : 0), control);
    } catch (RegexException e) {
      throw new Fault("bad regex /" + pattern + "/: " + e.getMessage());
    }
  }

  /**
   * Takes over the literals' matchers from a run of the same program that has no more use for them.
   */
  public void adopt(@Nullable Regexes earlier) {
    if (earlier != null && earlier.baseFlags == baseFlags && earlier.ignoreCase == ignoreCase) {
      for (int i = 0; i < byLiteral.length; i++) {
        Matcher matcher = earlier.byLiteral[i];
        byLiteral[i] = matcher;
        if (matcher != null) {
          matcher.useCheckpoint(control);
        }
      }
    }
  }

  /** These, for {@link #adopt}, without the matchers that were made of the run's data. */
  public Regexes literalsOnly() {
    Arrays.fill(longPatterns, null);
    byText.clear();
    byTextInOtherCase.clear();
    return this;
  }

  /** Drops every matcher. Those that are used again are compiled again. */
  public void forget() {
    drop(byText);
    drop(byTextInOtherCase);
    Arrays.fill(byLiteral, null);
  }

  /** A call that waits for its other arguments may still hold one, so each gives up its tables. */
  private void drop(Map<Str, Matcher> cache) {
    Arrays.fill(longPatterns, null);
    for (Matcher matcher : cache.values()) {
      matcher.forgetAutomata();
    }
    cache.clear();
  }
}
