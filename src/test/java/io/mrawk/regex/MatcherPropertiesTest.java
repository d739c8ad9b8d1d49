package io.mrawk.regex;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.mrawk.text.Str;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

/** Each char of the generated strings stands for a byte, so they can hold broken UTF-8. */
class MatcherPropertiesTest {
  private static final String SMALL_E_ACUTE = "\303\251";
  private static final String CAPITAL_E_ACUTE = "\303\211";
  private static final String EURO = "\342\202\254";

  @Property(seed = "1", tries = 1000)
  void findsWhatBruteForceFinds(
      @ForAll("patterns") String pattern,
      @ForAll("subjects") String first,
      @ForAll("subjects") String second,
      @ForAll @IntRange(max = Regex.UTF8 | Regex.IGNORE_CASE) int flags,
      @ForAll boolean startsText) {
    Matcher matcher = Regex.compile(bytes(pattern), flags, () -> {});
    matcher.startsText(startsText);
    for (Str subject : List.of(bytes(first), within(second))) {
      BruteForce reference = new BruteForce(bytes(pattern), flags, subject, startsText);
      assertThat(matcher.test(subject.bytes, subject.start, subject.end))
          .isEqualTo(!reference.find(subject.start).equals("none"));
      for (int at = subject.start; at <= subject.end; at = reference.after(at)) {
        assertThat(find(matcher, subject, at)).isEqualTo(reference.find(at));
      }
    }
  }

  @Property(seed = "4", tries = 1000)
  void findsTheSameAfterManyFalseStarts(
      @ForAll("patterns") String pattern,
      @ForAll("subjects") String text,
      @ForAll @IntRange(max = Regex.UTF8) int flags) {
    Str wasteful = bytes("#*[%-)]|" + pattern);
    Str subject = within("#".repeat(80) + text);
    assertThat(find(Regex.compile(wasteful, flags, () -> {}), subject, subject.start))
        .isEqualTo(new BruteForce(wasteful, flags, subject, true).find(subject.start));
  }

  @Property(seed = "2", tries = 1000)
  void moreTextChangesNothingUnlessTheEndWasHit(
      @ForAll("patterns") String pattern,
      @ForAll("subjects") String text,
      @ForAll @IntRange(max = Regex.UTF8 | Regex.IGNORE_CASE) int flags) {
    Matcher matcher = Regex.compile(bytes(pattern), flags, () -> {});
    Str whole = bytes(text);
    String expected = find(matcher, whole, 0);
    for (int length = 0; length < whole.length(); length++) {
      String early = find(matcher, whole.slice(0, length), 0);
      assertThat(matcher.hitEnd() ? expected : early).as("first %d", length).isEqualTo(expected);
    }
  }

  @Property(seed = "3", tries = 1000)
  void twoGroupsInARowShareOutTheMatch(
      @ForAll("patterns") String left,
      @ForAll("patterns") String right,
      @ForAll("subjects") String text,
      @ForAll @IntRange(max = Regex.UTF8) int flags) {
    int second = 2 * (Regex.compile(bytes(left), flags, () -> {}).groupCount() + 2);
    Matcher matcher = Regex.compile(bytes("(" + left + ")(" + right + ")"), flags, () -> {});
    Str subject = within(text);
    if (matcher.find(subject.bytes, subject.start, subject.end, subject.start)) {
      int[] groups = matcher.groups(subject.bytes, subject.start, subject.end);
      assertThat(new int[] {groups[2], groups[3], groups[second + 1]})
          .containsExactly(matcher.start(), groups[second], matcher.end());
    }
  }

  @Property(seed = "5", tries = 1000)
  void groupsAreTheSameInStretchesOfAnyLength(
      @ForAll @IntRange(min = 1, max = 3) int stretch,
      @ForAll("patterns") String left,
      @ForAll("patterns") String right,
      @ForAll("subjects") String text,
      @ForAll @IntRange(max = Regex.UTF8) int flags) {
    Str pattern = bytes("(" + left + ")*(" + right + ")");
    Matcher matcher = Regex.compile(pattern, flags, () -> {});
    Str subject = bytes(text);
    boolean utf8 = flags == Regex.UTF8;
    if (matcher.find(subject.bytes, 0, subject.end, 0)) {
      int start = matcher.start();
      int end = matcher.end();
      int before = start == 0 ? Codes.NONE : Codes.before(subject.bytes, 0, start, utf8);
      int after = end == subject.end ? Codes.NONE : Codes.at(subject.bytes, end, subject.end, utf8);
      PatternNode root = new PatternParser(pattern, flags).parse();
      GroupFinder finder =
          new GroupFinder(root, matcher.groupCount(), utf8, new WorkMeter(() -> {}));
      finder.stretch = stretch;
      assertThat(matcher.groups(subject.bytes, 0, subject.end))
          .isEqualTo(finder.find(subject.bytes, start, end, before, after));
    }
  }

  @Property(seed = "6", tries = 1000)
  void findsAPatternForEitherEdge(
      @ForAll("patterns") String left,
      @ForAll("patterns") String right,
      @ForAll("subjects") String text,
      @ForAll boolean startsText) {
    findsWhatBruteForceFinds(
        "^(" + left + ")|(" + right + ")$", text, text, Regex.UTF8, startsText);
  }

  @Provide
  Arbitrary<String> patterns() {
    return sequences(2);
  }

  @Provide
  Arbitrary<String> subjects() {
    Arbitrary<String> common = Arbitraries.of("a", "a", "b", "b", "c", " ", "ab".repeat(6));
    Arbitrary<String> rare =
        Arbitraries.of("A", "\n", "1", SMALL_E_ACUTE, CAPITAL_E_ACUTE, EURO, "\303", "\251");
    return joined(Arbitraries.oneOf(common, common, rare), 0, 12, "");
  }

  private static Arbitrary<String> sequences(int depth) {
    Arbitrary<String> letters = Arbitraries.of("a", "b", "c", "ab", "ba", " ", "ababababa");
    Arbitrary<String> others =
        Arbitraries.of(
            ".",
            "[ab]",
            "[^a]",
            "[a-z]",
            "\\w",
            "\\W",
            "[[:upper:]]",
            "[^" + EURO + "]",
            SMALL_E_ACUTE,
            "[a" + EURO + "]",
            "\303",
            "()");
    Arbitrary<String> atoms = Arbitraries.oneOf(letters, letters, others);
    if (depth > 0) {
      Arbitrary<String> groups = sequences(depth - 1).map(inner -> "(" + inner + ")");
      atoms = Arbitraries.oneOf(atoms, atoms, groups);
    }
    Arbitrary<String> counts =
        Arbitraries.of("", "", "", "", "*", "+", "?", "{2}", "{0,2}", "{2,}");
    Arbitrary<String> pieces = Combinators.combine(atoms, counts).as(String::concat);
    Arbitrary<String> checks = Arbitraries.of("^", "$", "^", "$", "\\y", "\\B", "\\<", "\\>");
    Arbitrary<String> branches =
        joined(Arbitraries.oneOf(pieces, pieces, pieces, pieces, checks), 1, 3, "");
    return Arbitraries.oneOf(branches, joined(branches, 2, 3, "|")).withoutEdgeCases();
  }

  private static Arbitrary<String> joined(
      Arbitrary<String> part, int least, int most, String glue) {
    return part.list().ofMinSize(least).ofMaxSize(most).map(parts -> String.join(glue, parts));
  }

  private static String find(Matcher matcher, Str subject, int searchFrom) {
    boolean found = matcher.find(subject.bytes, subject.start, subject.end, searchFrom);
    return found ? matcher.start() + "-" + matcher.end() : "none";
  }

  private static Str bytes(String text) {
    return new Str(text.getBytes(ISO_8859_1));
  }

  /** The text as a slice whose neighbours would change the answer if they were read. */
  private static Str within(String text) {
    return bytes("ab\303" + text + "\251bababcabab").slice(3, 3 + text.length());
  }
}
