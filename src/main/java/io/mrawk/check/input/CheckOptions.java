package io.mrawk.check.input;

import io.mrawk.job.Phase;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What is known about how a script will be run, and what its author does not want to hear.
 *
 * @param variables the values given by {@code -v}
 * @param ignored the codes to leave out
 */
public record CheckOptions(
    boolean posix, @Nullable Phase role, Map<String, String> variables, Set<String> ignored) {
  public static final CheckOptions DEFAULT = new CheckOptions(false, null, Map.of(), Set.of());
}
