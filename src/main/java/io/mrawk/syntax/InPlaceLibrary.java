package io.mrawk.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * What {@code @include "inplace"} reads. It is never looked for on disk, where one of the files to
 * be edited might have that name.
 */
public final class InPlaceLibrary {
  private static final String NAME = "<inplace>";

  /** An edit outlasts the script's ENDFILE rules, so that what they print is part of the file. */
  private static final String TEXT =
      """
      @load "inplace"
      # mrawk: external inplace::suffix INPLACE_SUFFIX
      function inplace::save_edit(    backup) {
        backup = length(inplace::suffix) ? inplace::suffix : INPLACE_SUFFIX
        if (length(inplace::filename)) inplace::end(inplace::filename, backup)
        inplace::filename = ""
      }
      BEGIN { inplace::enable = 1 }
      BEGINFILE { inplace::save_edit() }
      BEGINFILE { if (inplace::enable && !inplace::begin(FILENAME, "")) inplace::filename = FILENAME }
      END { inplace::save_edit() }
      """;

  private InPlaceLibrary() {}

  /** Whether an {@code @include} or -i with this word means the library. */
  public static boolean isNamed(String word) {
    return word.equals("inplace") || word.equals("inplace.awk");
  }

  /** Whether a source is the library, and so is no file that an editor could show. */
  public static boolean is(SourceFile source) {
    return source.name().equals(NAME);
  }

  public static SourceFile source() {
    return new SourceFile(NAME, TEXT.getBytes(UTF_8));
  }
}
