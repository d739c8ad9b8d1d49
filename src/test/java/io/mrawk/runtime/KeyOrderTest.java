package io.mrawk.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import io.mrawk.runtime.value.AwkArray;
import io.mrawk.runtime.value.Keys;
import io.mrawk.runtime.value.Value;
import io.mrawk.runtime.value.ValueCodec;
import io.mrawk.runtime.value.ValueReader;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.Str;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Compares an array's order with that of a plain set, through every change of its layout. */
class KeyOrderTest {
  private final Set<String> added = new LinkedHashSet<>();
  private AwkArray array = new AwkArray();

  @ParameterizedTest(name = "keys below {0}")
  @ValueSource(ints = {3, 12, 70, 300, 2000})
  void keysAscendOrComeInOrderOfArrival(int range) throws IOException {
    Random random = new Random(range);
    for (int round = 0; round < 1500; round++) {
      for (int steps = random.nextInt(40); steps > 0; steps--) {
        String key = Integer.toString(random.nextInt(range));
        if (random.nextInt(3) == 0) {
          remove(key);
        } else {
          add(key);
        }
      }
      changeLayout(random, range);
      assertThat(keys()).isEqualTo(expectedKeys());
    }
  }

  private void changeLayout(Random random, int range) throws IOException {
    switch (random.nextInt(12)) {
      case 0, 1 -> add("x");
      case 2, 3 -> remove("x");
      case 4 -> add("-1");
      case 5, 6 -> remove("-1");
      case 7 -> array = copy(array);
      case 8 -> List.copyOf(added).stream().skip(2).forEach(this::remove);
      case 9 -> refill(random.nextInt(Math.min(range, 100)));
      default -> add(Integer.toString(added.size() + 1));
    }
  }

  private void add(String key) {
    added.add(key);
    array.put(Str.of(key), Value.of(key));
  }

  private void remove(String key) {
    added.remove(key);
    array.remove(array.cell(Str.of(key), false));
  }

  private void refill(int count) {
    added.clear();
    array.resetToList(count);
    for (int key = 1; key <= count; key++) {
      added.add(Integer.toString(key));
      array.setObject(key, Str.of(Integer.toString(key)));
    }
  }

  private static AwkArray copy(AwkArray original) {
    ByteBuilder bytes = new ByteBuilder();
    ValueCodec.write(new Value(original, 0), bytes);
    return (AwkArray) new ValueReader(bytes.take(0)).next();
  }

  /** Each element holds its key, so this shows that the values have moved with the keys. */
  private List<String> keys() {
    List<String> found = new ArrayList<>();
    for (Keys keys = array.keys(); keys.hasNext(); ) {
      found.add(array.valueAt(array.cell(keys.next(), false)).toString());
    }
    return found;
  }

  private List<String> expectedKeys() {
    List<String> expected = new ArrayList<>(added);
    if (!added.contains("x")) {
      expected.sort(Comparator.comparingInt(Integer::parseInt));
    }
    return expected;
  }
}
