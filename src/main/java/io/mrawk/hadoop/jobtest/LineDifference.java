package io.mrawk.hadoop.jobtest;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.mrawk.job.VisibleText;
import java.util.ArrayList;
import java.util.List;

/** The lines in which two files differ, each with its number in its own file. */
final class LineDifference {
  private static final int LINES_SHOWN = 20;

  /** How far ahead to look for the place where the files agree again. */
  private static final int LOOKAHEAD = 200;

  private final List<String> expected;
  private final List<String> written;
  private final List<String> shown = new ArrayList<>();
  private int differing;
  private int inExpected;
  private int inWritten;

  private LineDifference(byte[] expected, byte[] written) {
    this.expected = lines(expected);
    this.written = lines(written);
  }

  /** Nothing, if the bytes are equal. */
  static List<String> between(byte[] expected, byte[] written) {
    return new LineDifference(expected, written).describe();
  }

  /** The same under a heading. */
  static List<String> of(String subject, byte[] expected, byte[] written) {
    List<String> lines = new ArrayList<>();
    between(expected, written).forEach(line -> lines.add("  " + line));
    if (!lines.isEmpty()) {
      lines.add(0, subject + " differs (- expected, + written)");
    }
    return lines;
  }

  /** Each line keeps its newline, and each character stands for a byte. */
  private static List<String> lines(byte[] bytes) {
    return bytes.length == 0 ? List.of() : List.of(new String(bytes, ISO_8859_1).split("(?<=\n)"));
  }

  private List<String> describe() {
    while (inExpected < expected.size() || inWritten < written.size()) {
      if (agreeAfter(0, 0)) {
        inExpected++;
        inWritten++;
      } else if (differing > LINES_SHOWN) {
        break;
      } else {
        passDifference();
      }
    }
    if (differing > LINES_SHOWN) {
      shown.add(
          "and more; %d lines expected, %d written".formatted(expected.size(), written.size()));
    }
    if (differing > 0 && sorted(expected).equals(sorted(written))) {
      shown.add("the lines are the same, in another order");
    }
    return shown;
  }

  private static List<String> sorted(List<String> lines) {
    return lines.stream().sorted().toList();
  }

  /** Moves on to the nearest pair of equal lines, or else past one line of each file. */
  private void passDifference() {
    for (int distance = 1; distance <= LOOKAHEAD; distance++) {
      for (int removed = distance; removed >= 0; removed--) {
        if (agreeAfter(removed, distance - removed)) {
          pass(removed, distance - removed);
          return;
        }
      }
    }
    pass(Math.min(1, expected.size() - inExpected), Math.min(1, written.size() - inWritten));
  }

  private boolean agreeAfter(int removed, int added) {
    return inExpected + removed < expected.size()
        && inWritten + added < written.size()
        && expected.get(inExpected + removed).equals(written.get(inWritten + added));
  }

  private void pass(int removed, int added) {
    for (int i = 0; i < removed; i++) {
      show('-', expected, inExpected++);
    }
    for (int i = 0; i < added; i++) {
      show('+', written, inWritten++);
    }
  }

  private void show(char sign, List<String> lines, int index) {
    if (++differing > LINES_SHOWN) {
      return;
    }
    String line = lines.get(index);
    boolean isEnded = line.endsWith("\n");
    String text =
        VisibleText.of(line.substring(0, line.length() - (isEnded ? 1 : 0)).getBytes(ISO_8859_1));
    shown.add(
        "%c %d: %s%s"
            .formatted(
                sign,
                index + 1,
                text.endsWith(" ") ? text.substring(0, text.length() - 1) + "\\040" : text,
                isEnded ? "" : " (no newline)"));
  }
}
