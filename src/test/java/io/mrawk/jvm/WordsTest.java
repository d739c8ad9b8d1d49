package io.mrawk.jvm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WordsTest {
  @Test
  void aWordMayEndWhereItsArrayDoesAndStartsWithItsLowestByte() {
    byte[] bytes = new byte[9];
    Words.put(bytes, 1, 0x0807060504030201L);
    assertThat(bytes).containsExactly(0, 1, 2, 3, 4, 5, 6, 7, 8);
    assertThat(Words.get(bytes, 0)).isEqualTo(0x0706050403020100L);
  }

  @ParameterizedTest
  @CsvSource({"9, -1", "9, 2", "7, 0", "0, 0", "9, 2147483647", "0, -2147483648"})
  void nothingOutsideTheArrayIsTouched(int length, int at) {
    byte[] bytes = new byte[length];
    assertThatIndexOutOfBoundsException().isThrownBy(() -> Words.get(bytes, at));
    assertThatIndexOutOfBoundsException().isThrownBy(() -> Words.put(bytes, at, 0));
    assertThat(Words.copyTwo(bytes, at, new byte[99], 0, 0)).isFalse();
    assertThat(Words.copyTwo(new byte[99], 0, bytes, at, 0)).isFalse();
  }

  @ParameterizedTest
  @CsvSource({"0, 0x0807060504030201", "1, 0x0008070605040302", "7, 8", "8, 0", "2147483647, 0"})
  void aPaddedWordHasZerosPastTheEnd(int at, long word) {
    assertThat(Words.padded(new byte[] {1, 2, 3, 4, 5, 6, 7, 8}, at)).isEqualTo(word);
    assertThatIndexOutOfBoundsException().isThrownBy(() -> Words.padded(new byte[9], -1));
  }
}
