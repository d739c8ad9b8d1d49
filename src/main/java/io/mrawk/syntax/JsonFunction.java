package io.mrawk.syntax;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A function that a call finds if neither the script nor its host defines one of that name. The
 * names are not reserved.
 */
public enum JsonFunction {
  TO_JSON(1, 1),
  FROM_JSON(2, 2),
  JSON_TYPE(0, 1),
  JSON_VALID(1, 1);

  private final int fewestArguments;
  private final int mostArguments;

  JsonFunction(int fewestArguments, int mostArguments) {
    this.fewestArguments = fewestArguments;
    this.mostArguments = mostArguments;
  }

  public static @Nullable JsonFunction named(String name) {
    for (JsonFunction function : values()) {
      if (function.word().equals(name)) {
        return function;
      }
    }
    return null;
  }

  /** The name as a script writes it. */
  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Whether the function empties and refills the argument at this position. */
  public boolean refills(int position) {
    return this == FROM_JSON && position == 1;
  }

  /** What is wrong with a call that has so many arguments, if anything. */
  public @Nullable String objectionTo(int arguments) {
    if (arguments >= fewestArguments && arguments <= mostArguments) {
      return null;
    }
    String most = mostArguments + (mostArguments == 1 ? " argument" : " arguments");
    String takes = fewestArguments < mostArguments ? "at most " + most : most;
    return "'" + word() + "' takes " + takes + ", but is given " + arguments;
  }
}
