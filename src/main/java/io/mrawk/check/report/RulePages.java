package io.mrawk.check.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** The sections of docs/rules.md, which the build puts in the jar. */
public final class RulePages {
  private static final Map<String, String> PAGES = load();

  private RulePages() {}

  public static Set<String> codes() {
    return PAGES.keySet();
  }

  /** The rule's page as Markdown, starting with the line {@code CODE: title}. */
  public static Optional<String> page(String code) {
    return Optional.ofNullable(PAGES.get(code));
  }

  private static Map<String, String> load() {
    try (InputStream in = Objects.requireNonNull(RulePages.class.getResourceAsStream("rules.md"))) {
      Map<String, String> pages = new LinkedHashMap<>();
      for (String section : new String(in.readAllBytes(), UTF_8).split("\n#{2,3} ", -1)) {
        if (section.startsWith("AWK")) {
          pages.put(section.substring(0, section.indexOf(':')), section.strip());
        }
      }
      return Collections.unmodifiableMap(pages);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
