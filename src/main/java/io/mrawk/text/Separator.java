package io.mrawk.text;

import io.mrawk.jvm.Words;

/** Short text that is appended again and again, such as OFS. It has its first bytes at hand. */
public final class Separator extends Str {
  final long word;

  public Separator(Str text) {
    super(paddedCopy(text.bytes, text.start, text.end), 0, text.length());
    word = Words.get(bytes, 0);
  }
}
