package io.mrawk;

import io.mrawk.runtime.Dialect;
import io.mrawk.runtime.record.Csv;
import io.mrawk.runtime.record.Format;
import io.mrawk.runtime.record.Lines;
import io.mrawk.runtime.value.ExactText;
import io.mrawk.text.Language;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** What an {@link AwkRun} has been told of its text and formats. */
final class DialectOptions {
  boolean bytes;
  Format input = Lines.PLAIN;

  boolean header;
  boolean printsHeader;
  Format output = Lines.PLAIN;
  boolean sortedKeys;
  private int skippedLines;
  private boolean utf8Locale = true;

  void takeLocale(Map<String, String> environment, boolean utf8IfNone) {
    String locale = "";
    for (String name : List.of("LC_ALL", "LC_CTYPE", "LANG")) {
      locale = locale.isEmpty() ? environment.getOrDefault(name, "") : locale;
    }
    utf8Locale =
        locale.isEmpty()
            ? utf8IfNone
            : locale.toLowerCase(Locale.ROOT).replace("-", "").contains("utf8");
  }

  void readCsv(String delimiter) {
    if (!isCsvDelimiter(delimiter)) {
      throw new IllegalArgumentException("CSV cannot have the delimiter \"" + delimiter + "\"");
    }
    input = new Csv(ExactText.encode(delimiter));
  }

  static boolean isCsvDelimiter(String text) {
    return text.codePointCount(0, text.length()) == 1 && !"\"\r\n".contains(text);
  }

  void skipLines(int count) {
    if (count < 0) {
      throw new IllegalArgumentException("cannot skip " + count + " lines");
    }
    skippedLines = count;
  }

  Dialect dialect(Language language) {
    if (header && input.isJson()) {
      throw new IllegalStateException("JSON Lines has no header");
    }
    return new Dialect(
        utf8Locale && !bytes,
        language,
        input,
        skippedLines,
        header,
        printsHeader,
        output,
        sortedKeys);
  }
}
