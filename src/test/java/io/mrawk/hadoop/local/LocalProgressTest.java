package io.mrawk.hadoop.local;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A local job's progress only rises, and a phase is not done while it has tasks left. */
class LocalProgressTest {
  @Test
  void theEndOfATaskIsNotTheEndOfItsPhase() {
    float[][] reports = {
      {0.25f, 0}, {1, 0}, {0.5f, 0}, {0.4f, 0}, {1, 0}, {1, 0.5f}, {1, 1}, {1, 0.75f}
    };
    LocalProgress progress = new LocalProgress();
    List<String> shown = new ArrayList<>();

    for (float[] report : reports) {
      progress.update(report[0], report[1]);
      shown.add((int) (100 * progress.map()) + "/" + (int) (100 * progress.reduce()));
    }

    assertThat(shown)
        .containsExactly("25/0", "25/0", "50/0", "50/0", "50/0", "100/50", "100/50", "100/75");
  }
}
