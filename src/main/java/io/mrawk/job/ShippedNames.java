package io.mrawk.job;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The names under which a task finds what its job ships. Each stands for a file or a directory,
 * which the checker, the driver and a task each know in their own form.
 */
public final class ShippedNames<T> {
  private static final Pattern LEADING_DOTS = Pattern.compile("^(\\./+)+");

  /**
   * A shipped name, what it stands for, and the rest of a path below it: empty, or from a slash on.
   */
  public record Link<T>(String name, T source, String rest) {}

  private final Map<String, T> sources = new LinkedHashMap<>();

  /** As in Hadoop, the first file of a name keeps it. An alias may hold a slash. */
  public void add(String name, T source) {
    sources.putIfAbsent(withoutDots(name), source);
  }

  public Map<String, T> all() {
    return Collections.unmodifiableMap(sources);
  }

  /** The shipped name that a task's path is, or goes through. */
  public @Nullable Link<T> find(String path) {
    String plain = withoutDots(path);
    for (Map.Entry<String, T> each : sources.entrySet()) {
      String name = each.getKey();
      if (plain.equals(name) || plain.startsWith(name + "/")) {
        return new Link<>(name, each.getValue(), plain.substring(name.length()));
      }
    }
    return null;
  }

  public static String withoutDots(String path) {
    return LEADING_DOTS.matcher(path).replaceFirst("");
  }
}
