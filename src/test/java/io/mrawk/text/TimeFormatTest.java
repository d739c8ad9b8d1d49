package io.mrawk.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimeFormatTest {
  private static final long FIRST_SUNDAY = 3 * 86_400 + 7;
  private static final long JULY_2020 = 1_593_604_800;

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          %c                     ; Sun Jan  4 00:00:07 1970
          %F %T %z %Z            ; 1970-01-04 00:00:07 +0000 GMT
          %x %r %P               ; 01/04/70 12:00:07 AM am
          %A %B %h %j %s         ; Sunday January Jan 004 259207
          %C %g %G %U %V %W %u %w; 19 70 1970 01 01 00 7 0
          [%-d|%_m|%0e|%k|%l]    ; [4| 1|04| 0|12]
          [%^a|%#b|%#Z|%6Y|%5a]  ; [SUN|JAN|gmt|001970|  Sun]
          %Ey %Od %Ea %q %% %    ; 70 04 %Ea %q % %
          """)
  void formatsInTheCLocale(String format, String expected) {
    assertThat(TimeFormat.format(Str.of(format), FIRST_SUNDAY, Zone.GMT)).hasToString(expected);
  }

  @Test
  void aTimeBeyondTheCalendarIsEmpty() {
    assertThat(TimeFormat.format(Str.of("%Y"), Long.MAX_VALUE, Zone.GMT)).hasToString("");
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          UTC0                           ; 12:00 +0000 UTC
          GMT0                           ; 12:00 +0000 GMT
          Nowhere/Land                   ; 12:00 +0000 UTC
          :Asia/Kolkata                  ; 17:30 +0530 IST
          EST5EDT                        ; 08:00 -0400 EDT
          EST                            ; 07:00 -0500 EST
          CST-8                          ; 20:00 +0800 CST
          <-0330>3:30                    ; 08:30 -0330 -0330
          CET-1CEST,M3.5.0,M10.5.0/3     ; 14:00 +0200 CEST
          AEST-10AEDT,M10.1.0,M4.1.0/3   ; 22:00 +1000 AEST
          AAA3BBB,J60,J300               ; 10:00 -0200 BBB
          AAA3BBB,M1.1.1,M2.2.2          ; 09:00 -0300 AAA
          AAA3BBB,0/-1,364/26            ; 10:00 -0200 BBB
          """)
  void readsZones(String tz, String expected) {
    assertThat(TimeFormat.format(Str.of("%R %z %Z"), JULY_2020, Zone.of(tz))).hasToString(expected);
  }

  @ParameterizedTest
  @ValueSource(strings = {"AAA3BBB,J0,J300", "AAA3BBB,M13.1.1,M2.2.2", "AAA-23"})
  void refusesRulesItCannotFollow(String tz) {
    assertThatExceptionOfType(LimitException.class)
        .isThrownBy(() -> Zone.of(tz))
        .withMessageContaining(tz);
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource({
    "2020 07 01 08 00 00, 1593604800",
    "2019 19 0 31 61 -60, 1593604800",
    "2020 7 1 7 0 0 0, 1593604800",
    "2020 1 1 1 0 0 1, 1577854800",
    "2020 7 1 8 0, -1",
    "2020 7 1 x 0 0, -1",
    "9999999999 1 1 0 0 0, -1"
  })
  void makesTimes(String specification, double expected) {
    assertThat(TimeFormat.parse(Str.of(specification), Zone.of("America/New_York")))
        .isEqualTo(expected);
  }
}
