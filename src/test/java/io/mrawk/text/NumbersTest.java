package io.mrawk.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NumbersTest {
  private static final Pattern NUMBER =
      Pattern.compile(" *[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)? *");

  @ParameterizedTest(name = "[{0}]")
  @CsvSource({
    "'', 0, false",
    "., 0, false",
    "+, 0, false",
    "-, 0, false",
    "-., 0, false",
    "--1, 0, false",
    "-.5, -0.5, true",
    "-0.0, -0.0, true",
    "-1234.567, -1234.567, true",
    "1., 1, true",
    "+.5, 0.5, true",
    "-0, -0.0, true",
    "1e, 1, false",
    "1e+, 1, false",
    "1d2, 1, false",
    "0x1A, 0, false",
    "010, 10, true",
    "'\t1\r', 1, true",
    "1 2, 1, false",
    "1e400, Infinity, true",
    "1e-99999999999, 0, true",
    "9007199254740993, 9007199254740992, true",
    "inf, 0, false",
    "' -INF ', -Infinity, true",
    "+nan, NaN, true",
    "+nancy, 0, false",
    "+infinity, 0, false"
  })
  void readsTheLongestPrefix(String text, Double value, boolean numeric) {
    Str bytes = Str.of(text);
    assertThat((Object) Numbers.parse(bytes.bytes, 0, bytes.end)).isEqualTo(value);
    assertThat(Numbers.isNumeric(Numbers.parseWhole(bytes.bytes, 0, bytes.end))).isEqualTo(numeric);
  }

  @ParameterizedTest(name = "[{0}]")
  @CsvSource({
    "0x1A, 26",
    "0X1fg, 31",
    "0x, 0",
    "017, 15",
    "017x9, 15",
    "018, 18",
    "017.5, 17.5",
    "017e1, 170",
    "-0x1A, 0",
    "' 017', 17",
    "0xFFFFFFFFFFFFFFFFFF, 4722366482869645213696"
  })
  void readsARadixOnlyAtTheVeryStart(String text, double value) {
    assertThat(Numbers.parseWithRadix(Str.of(text).bytes, 0, text.length())).isEqualTo(value);
  }

  @Property(seed = "1", tries = 20_000)
  void agreesWithTheJdkWhateverSurroundsTheText(@ForAll("numberLike") String text) {
    Matcher number = NUMBER.matcher(text);
    Object expected = number.lookingAt() ? Double.parseDouble(number.group()) : 0;
    byte[] bytes = Str.of("-1" + text + "12e3").bytes;
    int end = 2 + text.length();
    double whole = Numbers.parseWhole(bytes, 2, end);
    assertThat((Object) Numbers.parse(bytes, 2, end)).isEqualTo(expected);
    assertThat((Object) (Numbers.isNumeric(whole) ? whole : "text"))
        .isEqualTo(number.matches() ? expected : "text");
  }

  @Provide
  Arbitrary<String> numberLike() {
    Arbitrary<String> digits = Arbitraries.strings().numeric().ofMinLength(1).ofMaxLength(7);
    Arbitrary<String> marks = Arbitraries.of(".", ".", ".", "e", "E-", "-", "+", " ", ":", "/");
    return Arbitraries.oneOf(digits, digits, marks)
        .list()
        .ofMaxSize(5)
        .map(parts -> String.join("", parts));
  }

  @Property(seed = "2", tries = 5000)
  void writesEveryInteger(@ForAll long bits, @ForAll byte shift) {
    ByteBuilder out = new ByteBuilder(0);
    Numbers.appendInteger(out, bits >> shift);
    assertThat(out.take(0)).hasToString(Long.toString(bits >> shift));
  }
}
