package io.mrawk.regex;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.mrawk.text.Str;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The dialect. A result is the subject with the match in angle brackets. */
class RegexTest {
  @ParameterizedTest(name = "{0} in {1}")
  @CsvSource(
      delimiter = '¦',
      quoteCharacter = '"',
      textBlock =
          """
          a|ab|abc               ¦ x<abc>d
          (a|ab)(c|bcd)          ¦ <abcd>
          b*                     ¦ <>abb
          abcd|c                 ¦ <abcd>
          a{2,3}                 ¦ ab<aaa>a
          a{,2}                  ¦ <aa>a
          a{,}                   ¦ <aaa>
          a{0}b                  ¦ a<b>
          a{2}{2}                ¦ <aaaa>a
          a+?                    ¦ <aa>
          a||b                   ¦ <b>
          ()                     ¦ <>a
          $                      ¦ ab<>
          a^b                    ¦ a^b
          a$b                    ¦ a$b
          (^|,)b                 ¦ ab<,b>
          [.](png|jpe?g)$        ¦ a.png<.jpeg>
          *a                     ¦ x<*a>
          (+a)                   ¦ x<+a>
          b|?a                   ¦ x<?a>
          ^*a                    ¦ <*a>
          {2}a                   ¦ x<{2}a>
          a{1                    ¦ <a{1>
          a{x}                   ¦ <a{x}>
          a)                     ¦ <a)>
          []a]+                  ¦ x<]a>
          [^]a]                  ¦ ]a<b>
          [a-]+                  ¦ b<a->
          [--/]+                 ¦ ,<-./>
          [s---u]+               ¦ t<s-u>
          [a\\]b]+               ¦ <a]b>\\
          [a\\-z]+               ¦ b<-az>
          [\\w]                  ¦ a<w>
          [[.-.][=a=]]+          ¦ b<-a>
          [[:upper:][:digit:]]+  ¦ a<B1>c
          [[:punct:]]+           ¦ a<_!$~> b
          [[:xdigit:]]+          ¦ g<fA0>G
          [:alpha:]+             ¦ b<:lap>
          a\\/\\.\\d             ¦ <a/.d>
          \\x41\\101\\x414       ¦ <AAA4>
          \\xg                   ¦ <xg>
          a\\52                  ¦ <aa>*
          \\134.                 ¦ a<.>
          \\w+                   ¦ -<a_1>-
          \\W\\S\\s              ¦ a<-b >c
          \\ya\\y                ¦ aa <a>
          \\<a                   ¦ ba <a>
          a\\>                   ¦ ab b<a>
          \\Ba                   ¦ a b<a>
          C[)]                   ¦ é é é é é é <C)>
          é|ü|ö                  ¦ C) C6 C) C6 C) <ö>
          \\`a|b\\'              ¦ bab<b>
          """)
  void matchesTheSameInBothModes(String pattern, String marked) {
    check(pattern, 0, marked);
    check(pattern, Regex.UTF8, marked);
  }

  @ParameterizedTest(name = "{0} in {2} with flags {1}")
  @CsvSource(
      delimiter = '¦',
      textBlock =
          """
          ^.$            ¦ 1 ¦ <é>
          ^.$            ¦ 0 ¦ é
          ^..$           ¦ 0 ¦ <é>
          é+             ¦ 1 ¦ e<éé>è
          [^a]           ¦ 1 ¦ a<😀>b
          [一-龥]+       ¦ 1 ¦ a<中文>。
          \\303\\251+    ¦ 1 ¦ <éé>
          [[:alpha:]]+   ¦ 1 ¦ 1<éж中>€
          [[:alpha:]]+   ¦ 0 ¦ é<a>
          [[:punct:]]    ¦ 1 ¦ é<€>
          \\ya           ¦ 1 ¦ éa €<a>
          \\ya           ¦ 0 ¦ é<a>
          error          ¦ 2 ¦ an <ErRoR>
          a@             ¦ 2 ¦ a` <A@>
          [^a-c]         ¦ 2 ¦ aBC<d>
          [[:upper:]]+   ¦ 2 ¦ 1<aB>
          éЖ             ¦ 3 ¦ <Éж>
          é              ¦ 2 ¦ É
          \\w\\y         ¦ 4 ¦ a <wy>
          a\\52          ¦ 4 ¦ a<a*>
          """)
  void followsTheFlags(String pattern, int flags, String marked) {
    check(pattern, flags, marked);
  }

  @Test
  void aNewlineIsAnOrdinaryCharacter() {
    check("a.b\\n\\t", 0, "<a\nb\n\t>");
    check("^b|a$", 0, "a\nb");
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource({
    "[^a], 2, 3",
    "..+, 2, 5",
    "\\S+, 0, 1",
    "\\251, 1, 2",
    "[x\\251]b, 1, 3",
    "\\303\\251, 3, 5",
    "\\303$, 5, 6"
  })
  void aStrayByteMatchesOnlyItself(String pattern, int start, int end) {
    byte[] subject = "a\251b\303\251\303".getBytes(ISO_8859_1);
    Matcher matcher = matcher(pattern, Regex.UTF8);
    assertThat(matcher.find(subject, 0, subject.length, 0)).isTrue();
    assertThat(new int[] {matcher.start(), matcher.end()}).containsExactly(start, end);
  }

  @ParameterizedTest(name = "{0} in {1}")
  @CsvSource(
      delimiter = '¦',
      textBlock =
          """
          (a|ab)(c|bcd)(d*)  ¦ abcd ¦ a,bcd,
          (ab|a)(b*)         ¦ abb  ¦ ab,b
          (a*)(a|aa)*        ¦ aaaa ¦ aaaa,-
          (|a)(a*)           ¦ aa   ¦ a,a
          ((a)|b)*           ¦ ab   ¦ b,a
          (a*)*(b)           ¦ b    ¦ ,b
          (a*)+              ¦ ab   ¦ a
          (a*){1,2}          ¦ a    ¦ a
          (a?){0,3}(b)       ¦ aab  ¦ a,b
          (x)?(.)(\\>.*)     ¦ é€z  ¦ -,é,€z
          """)
  void groupsPreferEarlierBranchesAndLongerRuns(String pattern, String text, String expected) {
    Str subject = Str.of(text);
    Matcher matcher = matcher(pattern, Regex.UTF8);
    assertThat(matcher.find(subject.bytes, 0, subject.end, 0)).isTrue();
    int[] bounds = matcher.groups(subject.bytes, 0, subject.end);
    StringJoiner groups = new StringJoiner(",");
    for (int i = 2; i < bounds.length; i += 2) {
      groups.add(bounds[i] < 0 ? "-" : subject.slice(bounds[i], bounds[i + 1]).toString());
    }
    assertThat(groups).hasToString(expected);
  }

  @ParameterizedTest(name = "{0} in {1}")
  @CsvSource({
    ";, a;, false",
    ";+, a;, true",
    ";+, a;b, false",
    "r?n, arn, false",
    "ab|abc, ab, true",
    "abcd|b, abc, true",
    "x, abc, true",
    "c$, abc, true",
    "[0-9];, a1;, false"
  })
  void hitsTheEndOnlyIfMoreTextCouldMatter(String pattern, String text, boolean expected) {
    Matcher matcher = matcher(pattern, Regex.UTF8);
    matcher.find(Str.of(text).bytes, 0, text.length(), 0);
    assertThat(matcher.hitEnd()).isEqualTo(expected);
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '¦',
      quoteCharacter = '"',
      textBlock =
          """
          \\t(a          ¦ 2 ¦ '(' is never closed
          a[b            ¦ 1 ¦ '[' is never closed
          []             ¦ 0 ¦ '[' is never closed
          [[:alpha]]     ¦ 0 ¦ '[' is never closed
          a\\            ¦ 1 ¦ a backslash ends the pattern
          [xb-a]         ¦ 2 ¦ the range 'b-a' runs backwards
          [a-c-e]        ¦ 4 ¦ '-' cannot follow 'a-c'
          [a-[:digit:]]  ¦ 1 ¦ a range cannot end with a character class
          [[:foo:]]      ¦ 1 ¦ '[:foo:]' is not a character class
          [[.ab.]]       ¦ 1 ¦ '[.ab.]' must hold exactly one character
          [\\200-\\377]  ¦ 1 ¦ use LC_ALL=C or -b
          a{}            ¦ 1 ¦ '{}' is not a count
          a{1,2,3}       ¦ 1 ¦ is not a count
          a{2,1}         ¦ 1 ¦ the counts in '{2,1}' run backwards
          a{32768}       ¦ 1 ¦ limit of 32,767
          x(a{2000}){2000} ¦ 1 ¦ limit of 1,000,000
          """)
  void aFaultNamesItsCauseAndPlace(String pattern, int offset, String message) {
    assertThatExceptionOfType(RegexException.class)
        .isThrownBy(() -> matcher(pattern, Regex.UTF8))
        .withMessageContaining(message)
        .extracting(RegexException::offset)
        .isEqualTo(offset);
  }

  private static void check(String pattern, int flags, String marked) {
    Str subject = Str.of(marked.replaceAll("[<>]", ""));
    Matcher matcher = matcher(pattern, flags);
    String result = subject.toString();
    if (matcher.find(subject.bytes, 0, subject.end, 0)) {
      result =
          "%s<%s>%s"
              .formatted(
                  subject.slice(0, matcher.start()),
                  subject.slice(matcher.start(), matcher.end()),
                  subject.slice(matcher.end(), subject.end));
    }
    assertThat(result).isEqualTo(marked);
    assertThat(matcher.test(subject.bytes, 0, subject.end)).isEqualTo(marked.contains("<"));
  }

  private static Matcher matcher(String pattern, int flags) {
    return Regex.compile(Str.of(pattern), flags, () -> {});
  }
}
