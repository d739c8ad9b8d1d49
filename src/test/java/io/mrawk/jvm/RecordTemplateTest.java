package io.mrawk.jvm;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class RecordTemplateTest {
  interface Described {
    String describe();
  }

  record Sample(
      boolean flag,
      char letter,
      int count,
      long big,
      double share,
      @Nullable String name,
      int[] ids)
      implements Described {
    @Override
    public String describe() {
      return Arrays.asList(flag, letter, count, big, share(), name, ids[0]).toString();
    }
  }

  private final Sample sample = new Sample(true, 'x', -3, 1L << 40, 0.5, null, new int[] {7});

  @Test
  void eachCopyHasComponentsOfItsOwn() throws ReflectiveOperationException {
    RecordTemplate template = RecordTemplate.of(Sample.class);
    Described same = (Described) template.copyWith(template.components(sample));
    Described other = (Described) template.copyWith(false, 'y', 4, 5L, 6.0, "n", new int[] {8});
    assertThat(same.describe()).isEqualTo("[true, x, -3, 1099511627776, 0.5, null, 7]");
    assertThat(other.describe()).isEqualTo("[false, y, 4, 5, 6.0, n, 8]");
  }

  @Test
  void theFieldsOfACopyAreConstants() throws ReflectiveOperationException {
    RecordTemplate template = RecordTemplate.of(Sample.class);
    Field[] fields = template.copyWith(template.components(sample)).getClass().getDeclaredFields();
    assertThat(fields)
        .hasSize(7)
        .allMatch(field -> Modifier.isStatic(field.getModifiers()))
        .allMatch(field -> Modifier.isFinal(field.getModifiers()));
  }
}
