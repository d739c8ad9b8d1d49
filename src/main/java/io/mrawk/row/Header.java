package io.mrawk.row;

import io.mrawk.text.Str;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The names of an input's columns.
 *
 * @param line the names as the input has them, or null if they never were text
 * @param delimiter what separates the names in that line if it is plain CSV, or null
 * @param advice what to add to the message for a name that is missing; it may be empty
 */
public record Header(List<Str> names, @Nullable Str line, @Nullable Str delimiter, String advice) {
  /** Is told what an input has before its rows. */
  public interface Listener {
    /** Text that the script never sees: a byte order mark, a title or a comment. */
    void skipped(Str text);

    /** The names that hold for the rows from now on; null for an input that has no header. */
    void named(@Nullable Header header);
  }

  public static Header of(List<Str> names) {
    return new Header(names, null, null, "");
  }
}
