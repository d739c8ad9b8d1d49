package io.mrawk.row;

import io.mrawk.text.Str;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The names of an input's columns.
 *
 * @param line the names as the input has them, or null if they never were text
 * @param delimiter what separates the names in that line if it is plain CSV, or null
 * @param advice what to add to the message for a name that is missing; it may be empty
 * @param folders the columns that the file's folders add by name only
 * @param isTyped whether the input is Parquet, whose values have types and may be nested
 */
public record Header(
    List<Str> names,
    @Nullable Str line,
    @Nullable Str delimiter,
    String advice,
    Map<Str, Str> folders,
    boolean isTyped) {
  /** Is told what an input has before its rows. */
  public interface Listener {
    /** Text that the script never sees: a byte order mark, a title or a comment. */
    void skipped(Str text);

    /** The names that hold for the rows from now on; null for an input that has no header. */
    void named(@Nullable Header header);
  }

  public static Header of(List<Str> names) {
    return new Header(names, null, null, "", Map.of(), false);
  }

  public static Header ofTyped(List<Str> names) {
    return new Header(names, null, null, "", Map.of(), true);
  }

  public Header inFolders(Map<Str, Str> values) {
    return new Header(names, line, delimiter, advice, values, isTyped);
  }
}
