package io.mrawk.function;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class BuiltinTest {
  @ParameterizedTest
  @EnumSource
  void anEntryIsComplete(Builtin function) throws Exception {
    assertThat(Builtin.named(function.word())).isSameAs(function);
    assertThat(Builtin.class.getField(function.name()).getAnnotation(Help.class)).isNotNull();
    assertThat(function.has(Effect.PURE)).isEqualTo(function.hasOnly(Effect.PURE));
    assertThat(function.has(Effect.CALLS_SCRIPT))
        .isEqualTo(function.positionOf(Argument.ORDER) >= 0);
    for (Argument argument : Argument.values()) {
      assertThat(function.positionOf(argument)).isLessThan(function.mostArguments());
    }
  }

  @ParameterizedTest
  @CsvSource({
    "rand, 1, 0 arguments",
    "int, 0, 1 argument",
    "close, 3, 1 or 2 arguments",
    "strftime, 4, 0 to 3 arguments",
    "split, 1, 2 to 4 arguments",
    "sprintf, 0, at least 1 argument",
    "xor, 1, at least 2 arguments",
    "stat, 1, at least 2 arguments",
    "json_type, 2, 0 or 1 arguments"
  })
  void theUsageGivesTheNumbersOfArguments(String word, int count, String takes) {
    assertThat(Builtin.named(word).objectionTo(count))
        .isEqualTo("'%s' takes %s, but is given %d", word, takes, count);
  }
}
