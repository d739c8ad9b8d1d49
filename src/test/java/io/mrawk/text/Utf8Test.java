package io.mrawk.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class Utf8Test {
  /** The bytes at the edges of what each kind of sequence allows. */
  private static final int[] EDGES = {
    0, 0x7F, 0x80, 0x8F, 0x90, 0x9F, 0xA0, 0xBF, 0xC0, 0xC1, 0xC2, 0xDF, 0xE0, 0xE1, 0xED, 0xEF,
    0xF0, 0xF4, 0xF5
  };

  private static final int[] CHARACTERS = {
    'a', 0x80, 0x7FF, 0x800, 0xD7FF, 0xE000, 0xFFFF, 0x10000
  };

  @Test
  void aWordAtATimeFindsTheCharactersThatOneAtATimeDoes() {
    Random random = new Random(1);
    for (int trial = 0; trial < 100_000; trial++) {
      ByteBuilder text = new ByteBuilder();
      for (int left = random.nextInt(20); left > 0; left--) {
        Utf8.append(text, CHARACTERS[random.nextInt(CHARACTERS.length - trial % 2)]);
      }
      byte[] bytes = Arrays.copyOf(text.array(), text.length() + 1);
      bytes[random.nextInt(bytes.length)] = (byte) EDGES[random.nextInt(EDGES.length)];
      int to = random.nextInt(bytes.length + 1);
      List<Integer> starts = new ArrayList<>();
      for (int at = 0; at < to; at += Utf8.width(bytes, at, to)) {
        starts.add(at);
      }
      int skipped = random.nextInt(starts.size() + 2);
      assertThat(Utf8.count(bytes, 0, to)).isEqualTo(starts.size());
      assertThat(Utf8.advance(bytes, 0, to, skipped))
          .isEqualTo(skipped < starts.size() ? starts.get(skipped) : to);
    }
  }
}
