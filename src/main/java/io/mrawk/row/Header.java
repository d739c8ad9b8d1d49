package io.mrawk.row;

import io.mrawk.text.Str;
import java.util.List;

/**
 * The names of an input's columns.
 *
 * @param row the names as the input has them, for printing
 * @param advice what to add to the message for a name that is missing; it may be empty
 */
public record Header(List<Str> names, Row row, String advice) {
  /** Is told what an input has before its rows. */
  public interface Listener {
    /** Text above the header, which the script never sees. */
    void skipped(Str text);

    /** The names that hold for the rows from now on. */
    void named(Header header);
  }

  public static Header of(List<Str> names) {
    return new Header(names, ValueRow.ofInput(names), "");
  }
}
