package io.mrawk.syntax;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The extensions that {@code @load} accepts. Their functions are in {@link ExtensionFunction}. */
public enum BundledExtension {
  FILEFUNCS,
  FNMATCH,
  INPLACE,
  INTDIV,
  ORDCHR,
  READFILE,
  TIME;

  /** As in gawk, the name may end as a shared library's does. */
  static @Nullable BundledExtension named(String name) {
    for (BundledExtension extension : values()) {
      if (name.equals(extension.word()) || name.equals(extension.word() + ".so")) {
        return extension;
      }
    }
    return null;
  }

  /** The name as a script writes it. */
  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** The global variables that loading it sets. */
  public List<String> variables() {
    return this == FNMATCH ? List.of("FNM", "FNM_NOMATCH") : List.of();
  }
}
