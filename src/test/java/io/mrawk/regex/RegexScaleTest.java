package io.mrawk.regex;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.mrawk.text.LimitException;
import io.mrawk.text.Str;
import io.mrawk.text.Utf8;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Big patterns and long subjects, at sizes where quadratic work would not finish. */
class RegexScaleTest {
  private static final int MILLION = 1_000_000;

  @ParameterizedTest(name = "{0}")
  @CsvSource({
    "(a*)*[^a], 0",
    "(a|aa)+\\B$, 0",
    "a[a-z]*[0-9], 0",
    "a, 1000000",
    "a|xyz|uvw, 1000000",
    "[a-z]{4}, 250000",
    "a*b?, 1",
    "a.*z|a, 1000000",
    "a(aa)*y|a(aaa)*z|aa, 500000",
    "^a|a$, 2",
    "aaaaaaaaaaaaaaaab, 0"
  })
  void aLoopOfSearchesStaysLinear(String pattern, int expected) {
    byte[] subject = Str.of("a".repeat(MILLION)).bytes;
    Matcher matcher = matcher(pattern);
    int count = 0;
    for (int at = 0; at < MILLION && matcher.find(subject, 0, MILLION, at); at = matcher.end()) {
      count++;
    }
    assertThat(count).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.*z|b", "a[^z]*zb|é+|c.*zz", "(ab|c)[^z]*$|b"})
  void aMatcherThatRemembersDeadEndsFindsWhatAFreshOneDoes(String pattern) {
    Random random = new Random(4);
    byte[] subject =
        Str.of(
                text(random, "abcé", 900)
                    + "z"
                    + text(random, "abcé", 900)
                    + "zb"
                    + text(random, "abcé", 900)
                    + "zc")
            .bytes;
    Matcher seasoned = matcher(pattern);
    for (int round = 0; round < 600; round++) {
      int at = random.nextInt(subject.length);
      at -= Utf8.isContinuation(subject[at]) ? 1 : 0;
      Matcher fresh = matcher(pattern);
      assertThat(
              seasoned.find(subject, 0, subject.length, at)
                  ? List.of(seasoned.start(), seasoned.end())
                  : List.of())
          .isEqualTo(
              fresh.find(subject, 0, subject.length, at)
                  ? List.of(fresh.start(), fresh.end())
                  : List.of());
    }
  }

  @Test
  void groupsAreFoundInOnePass() {
    byte[] subject = Str.of("a".repeat(MILLION) + "b").bytes;
    Matcher matcher = matcher("(a*)*c|(a+)(b)");
    assertThat(matcher.find(subject, 0, subject.length, 0)).isTrue();
    assertThat(matcher.groups(subject, 0, subject.length))
        .containsExactly(0, MILLION + 1, -1, -1, 0, MILLION, MILLION, MILLION + 1);
  }

  @Test
  void tenThousandWordsMatchThemselvesAndNothingElse() {
    Random random = new Random(1);
    List<String> words =
        Stream.generate(() -> text(random, "abcdefghij", 8)).limit(10_000).toList();
    Matcher matcher = matcher(String.join("|", words));
    for (String word : words) {
      byte[] subject = Str.of("z" + word).bytes;
      assertThat(matcher.find(subject, 0, 9, 0) ? matcher.start() : -1).isEqualTo(1);
      assertThat(matcher.test(subject, 0, 8)).isFalse();
    }
  }

  @Test
  void thousandsOfFirstCharactersAreNotTriedAtEveryStep() {
    Random random = new Random(3);
    String letters = new String(IntStream.range('一', '一' + 2000).toArray(), 0, 2000);
    String words =
        Stream.generate(() -> text(random, letters, 4)).limit(10_000).collect(joining("|"));
    byte[] subject = Str.of(text(random, letters, 200_000)).bytes;
    AtomicInteger checkpoints = new AtomicInteger();
    Matcher matcher = Regex.compile(Str.of(words), Regex.UTF8, checkpoints::incrementAndGet);
    for (int at = 0; at < subject.length; at += 30) {
      assertThat(matcher.test(subject, at, at + 30)).isFalse();
    }
    // Checkpoints meter work. Trying every first character each time takes over a thousand.
    assertThat(checkpoints).hasValueLessThan(100);
  }

  @ParameterizedTest
  @ValueSource(strings = {"ab", "éж"})
  void resultsSurviveDroppingTheStates(String letters) {
    char first = letters.charAt(0);
    String text = text(new Random(2), letters, 60_000);
    Str subject = Str.of(text);
    Matcher matcher = matcher(".*" + first + ".{18}");
    assertThat(matcher.find(subject.bytes, 0, subject.end, 0)).isTrue();
    assertThat(subject.slice(matcher.start(), matcher.end()))
        .isEqualTo(Str.of(text.substring(0, text.lastIndexOf(first, text.length() - 19) + 19)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"b", "b|cd", "[b-z]", "^a*b", "ba*$", "[a-z][0-9]"})
  void theCheckpointCanStopALongScan(String pattern) {
    byte[] subject = Str.of("a".repeat(5 * MILLION)).bytes;
    Runnable cancel =
        () -> {
          throw new CancellationException();
        };
    Matcher matcher = Regex.compile(Str.of(pattern), 0, cancel);
    assertThatExceptionOfType(CancellationException.class)
        .isThrownBy(() -> matcher.test(subject, 0, subject.length));
  }

  @Test
  void nestingUpToTheLimitWorks() {
    Matcher matcher = matcher("(ab|".repeat(250) + "c" + ")".repeat(250));
    byte[] subject = Str.of("xc").bytes;
    assertThat(matcher.find(subject, 0, 2, 0)).isTrue();
    assertThat(matcher.groups(subject, 0, 2)).hasSize(502).endsWith(1, 2);
  }

  static Stream<Arguments> pastALimit() {
    return Stream.of(
        arguments("(".repeat(100_000), "limit of 250"),
        arguments("a" + "*".repeat(100_000), "limit of 250"),
        arguments("(".repeat(200) + "a" + ")+".repeat(200), "limit of 250"),
        arguments("(){30000}{30000}{30000}", "limit of 1,000,000 items"),
        arguments("a".repeat(MILLION + 1), "limit of 1,000,000 bytes"));
  }

  @ParameterizedTest(name = "{index}: {1}")
  @MethodSource
  void pastALimit(String pattern, String message) {
    assertThatExceptionOfType(RegexException.class)
        .isThrownBy(() -> Regex.validate(Str.of(pattern)))
        .withMessageContaining(message);
  }

  @Test
  void tooManyLiveGroupsAreRefused() {
    Matcher matcher = matcher("(a?)".repeat(3000));
    byte[] subject = Str.of("a".repeat(100)).bytes;
    assertThat(matcher.find(subject, 0, 100, 0)).isTrue();
    assertThatExceptionOfType(LimitException.class)
        .isThrownBy(() -> matcher.groups(subject, 0, 100));
  }

  private static String text(Random random, String letters, int length) {
    return IntStream.range(0, length)
        .mapToObj(i -> String.valueOf(letters.charAt(random.nextInt(letters.length()))))
        .collect(joining());
  }

  private static Matcher matcher(String pattern) {
    return Regex.compile(Str.of(pattern), Regex.UTF8, () -> {});
  }
}
