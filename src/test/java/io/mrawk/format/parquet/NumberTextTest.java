package io.mrawk.format.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import io.mrawk.text.ByteBuilder;
import org.junit.jupiter.api.Test;

class NumberTextTest {
  private static String shortest(double value) {
    ByteBuilder out = new ByteBuilder();
    NumberText.appendShortest(out, value);
    return out.take(0).toString();
  }

  @Test
  void theTiniestNumbersHaveNoNeedlessDigit() {
    assertThat(shortest(-Double.MIN_VALUE)).isEqualTo("-5e-324");
    assertThat(shortest(2 * Double.MIN_VALUE)).isEqualTo("1e-323");
    assertThat(shortest(3 * Double.MIN_VALUE)).isEqualTo("1.5e-323");
    assertThat(shortest(NumberText.widen(Float.MIN_VALUE))).isEqualTo("1e-45");
  }
}
