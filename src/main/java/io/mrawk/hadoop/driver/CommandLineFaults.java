package io.mrawk.hadoop.driver;

import java.util.List;
import java.util.Set;

/** Mistakes in a command line that Hadoop ignores, or reports as something else. */
final class CommandLineFaults {
  private static final Set<String> GENERIC =
      Set.of("-conf", "-fs", "-jt", "-files", "-libjars", "-archives", "-tokenCacheFile");

  private CommandLineFaults() {}

  /** Hadoop drops a {@code -D} that has no equals sign, and stumbles over the next word. */
  static void checkProperties(List<String> args) {
    for (int i = 0; i < args.size(); i++) {
      String option = args.get(i);
      if (option.equals("-D") || option.equals("-jobconf")) {
        checkProperty(option, args.subList(i + 1, args.size()));
      } else if (option.startsWith("-D") && !option.contains("=")) {
        throw notOneWord("-D", option.substring(2), args.subList(i + 1, args.size()));
      }
    }
  }

  /** After the first of Streaming's options, a generic one would be read as an input's name. */
  static void checkOrder(List<String> streamingArgs) {
    for (String word : streamingArgs) {
      if (GENERIC.contains(word) || word.startsWith("-D")) {
        throw new Refusal(
            "%s comes after %s, but Hadoop reads its generic options only at the start: move it"
                    .formatted(word, streamingArgs.get(0))
                + " and its value to the front");
      }
    }
  }

  private static void checkProperty(String option, List<String> following) {
    if (following.isEmpty()) {
      throw new Refusal(option + " needs name=value");
    }
    String property = following.get(0);
    List<String> rest = following.subList(1, following.size());
    boolean valueFollows =
        property.endsWith("=") && !rest.isEmpty() && !rest.get(0).startsWith("-");
    if (!property.contains("=") || valueFollows) {
      throw notOneWord(option, property, rest);
    }
  }

  private static Refusal notOneWord(String option, String name, List<String> following) {
    List<String> strays = following.stream().takeWhile(word -> !word.startsWith("-")).toList();
    String value = String.join(" ", strays).replaceFirst("^= ?", "");
    return new Refusal(
        "%s takes name=value as one word, with no space around the '=': write %1$s %s=%s"
            .formatted(option, name.replaceFirst("=$", ""), value.isEmpty() ? "VALUE" : value));
  }
}
