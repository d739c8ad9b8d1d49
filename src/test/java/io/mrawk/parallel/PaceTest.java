package io.mrawk.parallel;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PaceTest {
  private long now;
  private long offset;
  private final Pace pace = new Pace(() -> now);

  /** Times one thread that takes 10 ns a byte. */
  @BeforeEach
  void runAlone() {
    while (!pace.hasTimedOneThread(offset)) {
      advance(10);
    }
    assertThat(now).isBetween(240_000_000L, 260_000_000L);
  }

  private void advance(int nanosPerByte) {
    now += 10_000_000;
    offset += 10_000_000 / nanosPerByte;
  }

  @ParameterizedTest
  @CsvSource({"70000000, false", "90000000, true"})
  void threadsAreTriedOnlyIfEnoughWorkIsLeft(long bytesLeft, boolean isWorth) {
    assertThat(pace.isWorthSharing(bytesLeft)).isEqualTo(isWorth);
  }

  @ParameterizedTest
  @CsvSource({"8, false", "12, true"})
  void threadsAreJudgedByTheirPaceOnceTheyAreWarm(int nanosPerByte, boolean isSlower) {
    assertThat(pace.isWorthSharing(90_000_000)).isTrue();
    for (int step = 0; step < 40; step++) {
      advance(100);
      assertThat(pace.isSlowerShared(offset)).isFalse();
    }
    for (int step = 0; step < 15; step++) {
      advance(nanosPerByte);
    }
    assertThat(pace.isSlowerShared(offset)).isEqualTo(isSlower);
  }

  @ParameterizedTest
  @CsvSource({"5, false", "12, true"})
  void aLongRunKeepsItsThreadsThroughABusyMoment(int nanosPerByte, boolean isSlower) {
    assertThat(pace.isWorthSharing(1L << 30)).isTrue();
    for (int step = 0; step < 80; step++) {
      advance(100);
      assertThat(pace.isSlowerShared(offset)).isFalse();
    }
    for (int step = 0; step < 100; step++) {
      advance(nanosPerByte);
    }
    assertThat(pace.isSlowerShared(offset)).isEqualTo(isSlower);
  }
}
