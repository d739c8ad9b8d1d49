package io.mrawk.syntax;

import java.util.Locale;

/** An error means that the script cannot run. Anything else is a warning. */
public enum Severity {
  ERROR,
  WARNING;

  /** The word that messages use. */
  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}
