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
  private static final char[] USUAL_DELIMITERS = {',', ';', '\t', '|'};

  private HeaderLine() {}

  /** Splits a header as records are split, and notes in the layout its delimiter and spaces. */
  static Header parse(Str line, Formats formats, Layout layout) {
    List<Str> names = names(line, formats, layout);
    String others = otherDelimiters(line, names, layout);
    if (names.size() == 1 && others.length() == 1 && layout.options.value(Option.CSV).equals(",")) {
      layout.delimiter = Str.of(others);
      names = names(line, formats, layout);
      others = "";
    }
    layout.skipsSpaces = names.size() > 1;
    for (int i = 1; i < names.size(); i++) {
      layout.skipsSpaces &= !names.get(i).isEmpty() && names.get(i).at(0) == ' ';
    }
    names = layout.skipsSpaces ? names(line, formats, layout) : names;

    String option = others.isEmpty() ? null : optionFor(others.charAt(0));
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
        advice(option, names),
        layout.folders,
        false);
  }

  private static String advice(@Nullable String option, List<Str> names) {
    if (option != null) {
      return "; to split the header otherwise, use " + option;
    }
    return !names.isEmpty() && names.get(0).peek(0) == '"'
        ? "; to read quoted names, use --csv"
        : "";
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

  /** The usual delimiters that stand outside quotes and yet within a name, the commonest first. */
  private static String otherDelimiters(Str line, List<Str> names, Layout layout) {
    StringBuilder found = new StringBuilder();
    int most = 0;
    for (char delimiter : USUAL_DELIMITERS) {
      int count = 0;
      boolean isQuoted = false;
      for (int at = 0; at < line.length(); at++) {
        isQuoted ^= line.at(at) == '"';
        count += !isQuoted && line.at(at) == delimiter ? 1 : 0;
      }
      boolean isOwn = layout.delimiter.length() == 1 && layout.delimiter.at(0) == delimiter;
      if (count >= Math.max(1, names.size() - 1) && !isOwn && isInAName(delimiter, names)) {
        found.insert(count > most ? 0 : found.length(), delimiter);
        most = Math.max(most, count);
      }
    }
    return found.toString();
  }

  private static String optionFor(char delimiter) {
    return delimiter == ','
        ? "--csv with no -F"
        : delimiter == '\t' ? "-F'\\t'" : "-F'" + delimiter + "'";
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
