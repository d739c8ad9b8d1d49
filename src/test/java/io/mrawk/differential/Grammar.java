package io.mrawk.differential;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;

/**
 * Makes random text from rules kept in resources.
 *
 * <p>A rule is a line {@code name:} and then indented lines of alternatives, with {@code ¦} between
 * those that share a line. In an alternative, {@code `name`} is expanded, {@code `name*3`} is
 * expanded from one to three times, and {@code `0-9`} is a number in that range. Deep in an
 * expansion the first alternative is always taken, so it must not lead back to its rule.
 */
final class Grammar {
  private static final int DEEPEST_CHOICE = 3;

  private final Map<String, List<String>> rules = new HashMap<>();

  Grammar(String... resources) throws IOException {
    rules.put("empty", List.of(""));
    rules.put("space", List.of(" "));
    rules.put("tab", List.of("\t"));
    rules.put("newline", List.of("\n"));
    for (String resource : resources) {
      try (InputStream stream = Grammar.class.getResourceAsStream(resource)) {
        read(new String(stream.readAllBytes(), UTF_8));
      }
    }
  }

  private void read(String text) {
    List<String> alternatives = new ArrayList<>();
    for (String line : text.lines().toList()) {
      if (line.startsWith(" ")) {
        alternatives.addAll(List.of(line.strip().split(" *¦ *")));
      } else if (line.endsWith(":") && !line.startsWith("#")) {
        alternatives = new ArrayList<>();
        rules.put(line.substring(0, line.length() - 1), alternatives);
      }
    }
  }

  String generate(String rule, Random random) {
    return expand(rule, random, new HashMap<>());
  }

  /** The map counts how many times each rule is open. */
  private String expand(String rule, Random random, Map<String, Integer> open) {
    List<String> alternatives = Objects.requireNonNull(rules.get(rule), rule);
    boolean deep = open.merge(rule, 1, Integer::sum) >= DEEPEST_CHOICE;
    String[] parts = alternatives.get(deep ? 0 : random.nextInt(alternatives.size())).split("`");
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < parts.length; i++) {
      text.append(i % 2 == 0 ? parts[i] : reference(parts[i], random, open));
    }
    open.merge(rule, -1, Integer::sum);
    return text.toString();
  }

  private String reference(String reference, Random random, Map<String, Integer> open) {
    if (Character.isDigit(reference.charAt(0))) {
      String[] bounds = reference.split("-");
      return ""
          + random
              .longs(Long.parseLong(bounds[0]), Long.parseLong(bounds[1]) + 1)
              .findFirst()
              .getAsLong();
    }
    String[] parts = reference.split("\\*");
    int count = parts.length == 1 ? 1 : 1 + random.nextInt(Integer.parseInt(parts[1]));
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < count; i++) {
      text.append(expand(parts[0], random, open));
    }
    return text.toString();
  }
}
