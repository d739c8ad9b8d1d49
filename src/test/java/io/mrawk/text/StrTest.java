package io.mrawk.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class StrTest {
  private final Random random = new Random(1);

  /** Mostly one byte, so that two slices agree for long, and differ beyond their ends. */
  private Str slice() {
    byte[] bytes = new byte[random.nextInt(40)];
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = (byte) (random.nextInt(12) == 0 ? random.nextInt(3) - 1 : 0);
    }
    int start = random.nextInt(bytes.length + 1);
    return new Str(bytes, start, start + random.nextInt(bytes.length + 1 - start));
  }

  @Test
  void slicesCompareAsUnsignedBytes() {
    for (int round = 0; round < 20_000; round++) {
      Str left = slice();
      Str right = slice();
      int order = Integer.signum(Arrays.compareUnsigned(left.toByteArray(), right.toByteArray()));
      assertThat(Integer.signum(left.compareTo(right))).isEqualTo(order);
      assertThat(left.equals(right)).isEqualTo(order == 0);
    }
  }
}
