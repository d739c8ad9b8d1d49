package io.mrawk.format;

import io.mrawk.row.Header;
import io.mrawk.row.TextRow;
import io.mrawk.runtime.Fault;
import io.mrawk.text.Bytes;
import io.mrawk.text.Str;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes column names from a line of text, and notices one that has another delimiter. */
public final class HeaderLine {
  private static final String USUAL_DELIMITERS = ",;\t|";

  private HeaderLine() {}

  /** Splits a header as records are split. */
  public static Header parse(Str line, Format format) {
    if (format.delimiter() == null && Bytes.indexOf(line.bytes, line.start, line.end, '\r') >= 0) {
      throw new Fault("the header holds a CR; if lines end in CR alone, use -v RS='\\r'");
    }
    TextRow row = format.newRow();
    row.set(line.bytes, line.start, line.end);
    List<Str> names = new ArrayList<>();
    for (int field = 1; field <= row.countAll(); field++) {
      names.add(((Str) row.value(field)).compact());
    }
    String option = betterOption(line, names);
    if (option != null && names.size() == 1) {
      throw new Fault(
          "the header \""
              + line
              + "\" is one column; to split it, use "
              + option
              + ", or if it is a title, --skip-lines");
    }
    return new Header(names, row, option == null ? "" : "; to split it otherwise, use " + option);
  }

  /** The option for the commonest delimiter that stands outside quotes and yet within a name. */
  private static @Nullable String betterOption(Str line, List<Str> names) {
    int[] counts = new int[USUAL_DELIMITERS.length()];
    boolean isQuoted = false;
    for (int at = 0; at < line.length(); at++) {
      isQuoted ^= line.at(at) == '"';
      int kind = isQuoted ? -1 : USUAL_DELIMITERS.indexOf(line.at(at));
      if (kind >= 0) {
        counts[kind]++;
      }
    }
    String option = null;
    int most = 0;
    for (int kind = 0; kind < counts.length; kind++) {
      char delimiter = USUAL_DELIMITERS.charAt(kind);
      if (counts[kind] > most && counts[kind] >= names.size() - 1 && isInAName(delimiter, names)) {
        most = counts[kind];
        option =
            delimiter == ','
                ? "--csv with no -F"
                : delimiter == '\t' ? "-F'\\t'" : "-F'" + delimiter + "'";
      }
    }
    return option;
  }

  private static boolean isInAName(char delimiter, List<Str> names) {
    for (Str name : names) {
      if (Bytes.indexOf(name.bytes, name.start, name.end, delimiter) >= 0) {
        return true;
      }
    }
    return false;
  }
}
