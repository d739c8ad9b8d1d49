package io.mrawk.row;

import io.mrawk.text.Str;
import java.util.Arrays;

/** Finds a column by its name. An input has one, so a name in the script is looked up only once. */
public class Columns {
  /** The answer for a string that is no name, and so is taken as the number of a field. */
  public static final int UNNAMED = 0;

  /** Columns from this one down are not the row's, and {@link #value} gives them. */
  public static final int COMPUTED = -(1 << 30);

  /** The column for each name that the script's text has, by the number of its place there. */
  private int[] literals = {};

  /** As {@link #find}, for the literal name with this number. */
  public int findLiteral(int site, Str name, Row row) {
    return site < literals.length && literals[site] != UNNAMED
        ? literals[site]
        : remember(site, name, row);
  }

  private int remember(int site, Str name, Row row) {
    literals = site < literals.length ? literals : Arrays.copyOf(literals, 2 * site + 2);
    literals[site] = find(name, true, row);
    return literals[site];
  }

  /**
   * The column that a string selects. This class is for input whose columns have no names.
   *
   * @param isLiteral whether the name stands in the script's text, and was not computed
   */
  public int find(Str name, boolean isLiteral, Row row) {
    return UNNAMED;
  }

  /** Whether a name selects a column of this row. */
  public boolean has(Str name, Row row) {
    return false;
  }

  /** As {@link #find}, for a column that is about to be assigned. */
  public int findToAssign(Str name, boolean isLiteral, Row row) {
    return find(name, isLiteral, row);
  }

  /** The value of a column from {@link #COMPUTED} down, which only some subclasses find. */
  public Str value(int column, Row row) {
    return Str.EMPTY;
  }

  /** Whether each value has a type of its own, as in JSON, though the record is not JSON. */
  public boolean hasTypes() {
    return false;
  }
}
