package io.mrawk.syntax;

/** The codes of the errors that stop a script from compiling. Each is in docs/rules.md. */
public final class ErrorCodes {
  public static final String SYNTAX = "AWK1001";
  public static final String UNSUPPORTED = "AWK1002";
  public static final String INCLUDE = "AWK1003";
  public static final String LIMIT = "AWK1004";
  public static final String NAME_CLASH = "AWK1005";
  public static final String MISPLACED = "AWK1006";
  public static final String BUILTIN_ARGUMENTS = "AWK1007";
  public static final String BAD_REGEX = "AWK1008";
  public static final String DUPLICATE_CASE = "AWK1009";
  public static final String DIVISION_BY_ZERO = "AWK1010";
  public static final String NOT_POSIX = "AWK1011";

  private ErrorCodes() {}
}
