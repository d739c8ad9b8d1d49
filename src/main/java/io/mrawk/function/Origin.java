package io.mrawk.function;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** How a built-in function comes to exist. */
public enum Origin {
  POSIX,
  GAWK,
  GAWK_AND_MAWK,
  /** One of mrawk's own, which a call finds unless the script or its host defines the name. */
  UNRESERVED,

  // The rest are the extensions that @load accepts. Until one is loaded, its names are free.
  FILEFUNCS,
  FNMATCH,
  INPLACE,
  INTDIV,
  ORDCHR,
  READFILE,
  TIME;

  /** As in gawk, the name may end as a shared library's does. */
  public static @Nullable Origin extensionNamed(String name) {
    for (Origin origin : values()) {
      if (origin.isExtension() && List.of(origin.word(), origin.word() + ".so").contains(name)) {
        return origin;
      }
    }
    return null;
  }

  public boolean isExtension() {
    return compareTo(UNRESERVED) > 0;
  }

  /** An extension's name as a script writes it. */
  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** The global variables that loading an extension sets. */
  public List<String> variables() {
    return this == FNMATCH ? List.of("FNM", "FNM_NOMATCH") : List.of();
  }
}
