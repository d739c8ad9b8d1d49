package io.mrawk.check.report;

import io.mrawk.syntax.SourceFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What GitHub follows a finding by while lines move around it. Its upload action warns of any value
 * but its own: a polynomial in 37 of the 100 characters from the line's start, blanks left out, and
 * then a count of the lines so far with that hash.
 */
final class LineFingerprints {
  private static final int CHARACTERS = 100;
  private static final int BASE = 37;

  private LineFingerprints() {}

  /** One for each line, in order. */
  static List<String> of(SourceFile source) {
    StringBuilder text = new StringBuilder();
    int[] starts = new int[source.lineCount()];
    for (int i = 0; i < starts.length; i++) {
      starts[i] = text.length();
      text.append(source.line(i + 1).toString().replace(" ", "").replace("\t", ""));
      text.append(i + 1 < starts.length ? '\n' : Character.MAX_VALUE);
    }
    text.setLength(text.length() + CHARACTERS);
    Map<Long, Integer> seen = new HashMap<>();
    List<String> fingerprints = new ArrayList<>();
    for (int start : starts) {
      long hash = 0;
      for (int i = start; i < start + CHARACTERS; i++) {
        hash = BASE * hash + text.charAt(i);
      }
      fingerprints.add(Long.toHexString(hash) + ":" + seen.merge(hash, 1, Integer::sum));
    }
    return fingerprints;
  }
}
