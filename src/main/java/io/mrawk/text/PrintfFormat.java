package io.mrawk.text;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A parsed printf format. Immutable. */
public final class PrintfFormat {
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

  private final List<Piece> pieces;
  private final int argumentCount;
  private final @Nullable String fault;

  PrintfFormat(List<Piece> pieces, int argumentCount, @Nullable String fault) {
    this.pieces = List.copyOf(pieces);
    this.argumentCount = argumentCount;
    this.fault = fault;
  }

  /**
   * Parses a format, leaving mistakes for {@link #fault} to report.
   *
   * @throws LimitException if a width or precision is above {@link Conversion#MAX_SIZE}
   */
  public static PrintfFormat parse(Str format) {
    return new FormatParser(format).parse();
  }

  public List<Piece> pieces() {
    return pieces;
  }

  /** How many arguments the format needs after itself. */
  public int argumentCount() {
    return argumentCount;
  }

  /** Why using this format is an error, or null if it is sound. */
  public @Nullable String fault() {
    return fault;
  }
}
