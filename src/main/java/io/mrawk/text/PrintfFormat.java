package io.mrawk.text;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A parsed printf format.
 *
 * @param argumentCount how many arguments the format needs after itself
 * @param fault why using this format is an error, or null if it is sound
 */
public record PrintfFormat(List<Piece> pieces, int argumentCount, @Nullable String fault) {
  /**
   * Literal text, then a conversion unless the format ends here. Argument indexes count from zero
   * and are -1 where nothing is taken.
   */
  public record Piece(
      Str literal,
      @Nullable Conversion conversion,
      int argument,
      int widthArgument,
      int precisionArgument) {}

  /**
   * Parses a format, leaving mistakes for {@link #fault} to report.
   *
   * @throws LimitException if a width or precision is above {@link Conversion#MAX_SIZE}
   */
  public static PrintfFormat parse(Str format) {
    return new FormatParser(format).parse();
  }
}
