package io.mrawk.format;

import io.mrawk.row.Header;
import io.mrawk.row.TextRow;
import io.mrawk.runtime.Fault;
import io.mrawk.runtime.Option;
import io.mrawk.text.Bytes;
import io.mrawk.text.Str;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes column names from a line of text, and notices one that has another delimiter. */
final class HeaderLine {
  private static final String USUAL_DELIMITERS = ",;\t|";

  private HeaderLine() {}

  /** Splits a header as records are split, and notes in the layout whether it has spaces. */
  static Header parse(Str line, Formats formats, Layout layout) {
    List<Str> names = names(line, formats, layout);
    layout.skipsSpaces = names.size() > 1;
    for (int i = 1; i < names.size(); i++) {
      layout.skipsSpaces &= !names.get(i).isEmpty() && names.get(i).at(0) == ' ';
    }
    names = layout.skipsSpaces ? names(line, formats, layout) : names;
    String option = betterOption(line, names);
    if (option != null && names.size() == 1) {
      throw new Fault(
          "the header \""
              + line
              + "\" is one column; to split it, use "
              + option
              + ", or if it is a title, --skip-lines");
    }
    boolean isPlainCsv = layout.options.has(Option.CSV) && !layout.skipsSpaces;
    return new Header(
        names,
        line,
        isPlainCsv ? layout.delimiter : null,
        option == null ? "" : "; to split the header otherwise, use " + option);
  }

  private static List<Str> names(Str line, Formats formats, Layout layout) {
    TextRow row = formats.formatOf(layout).newRow(layout);
    row.set(line.bytes, line.start, line.end);
    List<Str> names = new ArrayList<>();
    for (int field = 1; field <= row.countAll(); field++) {
      names.add(((Str) row.value(field)).plain().compact());
    }
    return names;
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
