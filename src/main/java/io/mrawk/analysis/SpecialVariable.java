package io.mrawk.analysis;

import org.jspecify.annotations.Nullable;

/** The variables that awk itself sets or reads. They take the first global slots, in this order. */
public enum SpecialVariable {
  NR,
  FNR,
  NF,
  FS,
  OFS,
  ORS,
  RS,
  FILENAME,
  SUBSEP,
  RSTART,
  RLENGTH,
  CONVFMT,
  OFMT,
  ARGC,
  ARGV,
  ENVIRON,

  ARGIND,
  BINMODE,
  ERRNO,
  FIELDWIDTHS,
  FPAT,
  FUNCTAB,
  IGNORECASE,
  LINT,
  PREC,
  PROCINFO,
  ROUNDMODE,
  RT,
  SYMTAB,
  TEXTDOMAIN,
  INPUTMODE;

  /** The slot of the first global that is the script's own. */
  public static final int COUNT = values().length;

  public static @Nullable SpecialVariable named(String name) {
    for (SpecialVariable variable : values()) {
      if (variable.name().equals(name)) {
        return variable;
      }
    }
    return null;
  }

  @SuppressWarnings("EnumOrdinal") // The order is the definition of the slots.
  public int slot() {
    return ordinal();
  }

  public boolean isPosix() {
    return slot() <= ENVIRON.slot();
  }

  public boolean isArray() {
    return this == ARGV || this == ENVIRON || this == FUNCTAB || this == PROCINFO || this == SYMTAB;
  }
}
