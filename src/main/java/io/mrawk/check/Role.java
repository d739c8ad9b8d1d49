package io.mrawk.check;

import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The part that a script plays in a Streaming job. */
public enum Role {
  MAPPER,
  COMBINER,
  REDUCER;

  public static Optional<Role> named(String word) {
    return Stream.of(values()).filter(role -> role.word().equals(word)).findFirst();
  }

  String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}
