package io.mrawk.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.RandomDistribution;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PrintfFormatTest {
  @ParameterizedTest(name = "{0} of {1}")
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '"',
      textBlock =
          """
          [%d|%i|%+d|% d]        ; -7.9 -0.5 0 3        ; [-7|0|+0| 3]
          [%5d|%-5d|%05d|%-05d]  ; -7 -7 -7 7           ; [   -7|-7   |-0007|7    ]
          [%.3d|%05.3d|%+3.0d]   ; 5 5 0                ; [005|  005|   ]
          %d                     ; 1e30                 ; 1000000000000000019884624838656
          %d                     ; -9223372036854775808 ; -9223372036854775808
          %x %X %o %u            ; 255 255 8 7.9        ; ff FF 10 7
          %x %u                  ; -1 -1                ; ffffffffffffffff 18446744073709551615
          %#08x %#.4o %#x %#.0o  ; 255 8 0 0            ; 0x0000ff 00010 0 0
          %x %.3X                ; 1e30 -1.2345e19      ; 1e+30 -1.23e+19
          %.0f %.0f %.2f %.2f    ; 0.5 1.5 0.125 2.675  ; 0 2 0.12 2.67
          [%8.1f|%-+7.2f|%07.2f] ; 3.14 3.14159 -3.14   ; [     3.1|+3.14  |-003.14]
          %f %.1f %#.0f          ; 1e15 -0.04 1         ; 1000000000000000.000000 -0.0 1.
          %.20f                  ; 0.1                  ; 0.10000000000000000555
          %e %.0E %#.0e          ; 0 15 1e100           ; 0.000000e+00 2E+01 1.e+100
          %g %g %g %G            ; 1e5 999999.5 1e-4 1e-5 ; 100000 1e+06 0.0001 1E-05
          %g %#g %.0g %.17g      ; 0.99999996 1 15 0.1  ; 1 1.00000 2e+01 0.10000000000000001
          %a %A %.0a %010a       ; 1 255.5 1.5 0        ; 0x1p+0 0X1.FFP+7 0x2p+0 0x00000p+0
          %a                     ; 5e-324               ; 0x0.0000000000001p-1022
          %d %6f %X %g           ; +inf -inf +nan -nan  ; +inf -inf +NAN -nan
          [%c|%3c|%-2c]          ; 65 233 8364          ; [A|  é|€ ]
          [%c|%3c]               ; xyz éa               ; [x|  é]
          [%4s|%-4s|%.2s|%04s]   ; é€ é€ é€x a          ; [  é€|é€  |é€|   a]
          [%*d|%*d|%.*f]         ; 3 1 -3 1 -1 1.5      ; [  1|1  |1.500000]
          %2$s %1$s %2$s         ; a b                  ; b a b
          %1$*2$.*3$f            ; 1 5 2                ; " 1.00"
          %ld %hd %Lf %'d        ; 1 2 3 1234           ; 1 2 3.000000 1234
          %% %5% %k %lld %5.1.d %; 1                    ; % % %k %lld %5.1.d %
          """)
  void formatsAsGawkDoes(String format, String arguments, String expected) {
    assertThat(sprintf(format, true, arguments.split(" "))).hasToString(expected);
  }

  @Test
  void byteModeCountsBytes() {
    assertThat(sprintf("%3s%.1s%c%c", false, "é", "é", "489", "").toByteArray())
        .containsExactly(' ', 0xC3, 0xA9, 0xC3, 0xE9, 0);
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource({"plain %%, 0", "%s %d, 2", "%*.*f, 3", "%4$s, 4"})
  void countsItsArguments(String format, int count) {
    PrintfFormat parsed = PrintfFormat.parse(Str.of(format));
    assertThat(parsed.argumentCount()).isEqualTo(count);
    assertThat(parsed.fault()).isNull();
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource({
    "%2$s %s, all of its arguments", "%s %2$s, all of its arguments", "%1$*d, all of its arguments",
    "%0$s, 1 or more", "%.2$d, before the '.'", "%*5d, must end with '$'"
  })
  void reportsMisusedPositions(String format, String fault) {
    assertThat(PrintfFormat.parse(Str.of(format)).fault()).contains(fault);
  }

  @ParameterizedTest
  @ValueSource(strings = {"%100000001d", "%.99999999999999999999f", "%*d", "%.*s"})
  void refusesHugeWidths(String format) {
    assertThatExceptionOfType(LimitException.class)
        .isThrownBy(() -> sprintf(format, true, "1e9", "1"))
        .withMessageContaining("100,000,000");
  }

  @ParameterizedTest(name = "{1} with {0}")
  @CsvSource({
    "%.6g, 3.14159265, 3.14159",
    "%.6g, -1234567.5, -1.23457e+06",
    "%.6g, -0.0, 0",
    "%.2f, 17, 17",
    "%.2f, 9223372036854775808, 9223372036854775808",
    "<%.2f>, -0.5, <-0.50>",
    "%.2f, -1e20, -100000000000000000000",
    "%.2f, Infinity, +inf",
    "%d, 2.5, 2",
    "%s, 2.5, 2.5"
  })
  void numberFormatsLeaveIntegersWhole(String format, double value, String expected) {
    ByteBuilder out = new ByteBuilder();
    NumberFormat.of(Str.of(format), Language.GAWK).append(out, value);
    assertThat(out.take(0)).hasToString(expected);
  }

  @Test
  void aNumberFormatHasOnlyOneNumberToGive() {
    assertThatExceptionOfType(LimitException.class)
        .isThrownBy(
            () -> NumberFormat.of(Str.of("%d %d"), Language.GAWK).append(new ByteBuilder(), 0.5))
        .withMessageContaining("CONVFMT");
  }

  @Property(seed = "1", tries = 20_000)
  void roundsTheTrueValueHalfToEven(
      @ForAll("nearTies") double value, @ForAll @IntRange(min = 1, max = 18) int digits) {
    BigDecimal exact = new BigDecimal(value);
    BigDecimal significant = exact.round(new MathContext(digits, RoundingMode.HALF_EVEN));
    String text = Double.toString(value);
    assertThat(sprintf("%." + digits + "f", true, text))
        .hasToString(exact.setScale(digits, RoundingMode.HALF_EVEN).toPlainString());
    for (String format : new String[] {"%." + digits + "g", "%." + (digits - 1) + "e"}) {
      assertThat(new BigDecimal(sprintf(format, true, text).toString()))
          .isEqualByComparingTo(significant);
    }
  }

  /** Decimals that end in 5, which as doubles fall on a tie or just to one side. */
  @Provide
  Arbitrary<Double> nearTies() {
    return Combinators.combine(
            Arbitraries.longs().between(0, 1L << 56).withDistribution(RandomDistribution.uniform()),
            Arbitraries.integers().between(0, 56).withDistribution(RandomDistribution.uniform()),
            Arbitraries.integers().between(-30, 25))
        .as((bits, shift, exponent) -> Double.parseDouble((bits >> shift) + "5e" + exponent));
  }

  private static Str sprintf(String format, boolean utf8, String... arguments) {
    ByteBuilder out = new ByteBuilder(0);
    for (PrintfFormat.Piece piece : PrintfFormat.parse(Str.of(format)).pieces()) {
      out.append(piece.literal());
      Conversion conversion = piece.conversion();
      if (conversion == null) {
        continue;
      }
      if (piece.widthArgument() >= 0) {
        conversion = conversion.withWidth(number(arguments[piece.widthArgument()]));
      }
      if (piece.precisionArgument() >= 0) {
        conversion = conversion.withPrecision(number(arguments[piece.precisionArgument()]));
      }
      String argument = arguments[piece.argument()];
      if (conversion.takesText() || !Numbers.isNumeric(number(argument))) {
        conversion.appendText(out, Str.of(argument), utf8);
      } else {
        conversion.appendNumber(out, number(argument), utf8);
      }
    }
    return out.take(0);
  }

  private static double number(String text) {
    Str bytes = Str.of(text);
    return Numbers.parseWhole(bytes.bytes, 0, bytes.end);
  }
}
