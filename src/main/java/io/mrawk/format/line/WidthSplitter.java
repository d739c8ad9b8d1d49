package io.mrawk.format.line;

import io.mrawk.runtime.Fault;
import io.mrawk.text.Str;
import io.mrawk.text.Utf8;

/** Splits by FIELDWIDTHS: widths in characters, each with an optional {@code skip:} before it. */
public final class WidthSplitter implements FieldSplitter {
  private static final int REST = Integer.MAX_VALUE;

  private final int[] skips;
  private final int[] widths;
  private final boolean utf8;

  public WidthSplitter(Str specification, boolean utf8) {
    this.utf8 = utf8;
    Fields words = new Fields();
    words.split(specification, BlankSplitter.INSTANCE);
    skips = new int[words.count];
    widths = new int[words.count];
    for (int i = 0; i < widths.length; i++) {
      String word = words.value(i + 1).toString();
      int colon = word.indexOf(':');
      String width = word.substring(colon + 1);
      skips[i] = colon < 0 ? 0 : positive(word.substring(0, colon), word);
      widths[i] = width.equals("*") && i == widths.length - 1 ? REST : positive(width, word);
    }
  }

  private static int positive(String digits, String word) {
    double value = digits.matches("\\+?[0-9]+") ? Double.parseDouble(digits) : 0;
    if (value < 1 || value > 0xFFFFFFFFL) {
      throw new Fault(
          "FIELDWIDTHS cannot contain '"
              + word
              + "': write WIDTH or SKIP:WIDTH with positive"
              + " numbers, and * only as the last width");
    }
    return (int) value;
  }

  @Override
  public void split(Fields fields, int wanted) {
    int at = fields.start;
    for (int i = 0; i < widths.length && at < fields.end; i++) {
      int from = advance(fields, at, skips[i]);
      at = advance(fields, from, widths[i]);
      fields.add(from, at);
    }
    fields.complete = true;
  }

  private int advance(Fields fields, int from, int characters) {
    return utf8
        ? Utf8.advance(fields.bytes, from, fields.end, characters)
        : from + Math.min(characters, fields.end - from);
  }
}
