package io.mrawk.eval;

import io.mrawk.text.ByteBuilder;
import io.mrawk.text.NumberFormat;
import io.mrawk.text.Str;

/** A string that is made by appending pieces, so that {@code print} can take it with no copy. */
interface AppendingExpr extends TextExpr {
  @Override
  void append(Frame frame, ByteBuilder out, NumberFormat format);

  @Override
  default Str text(Frame frame) {
    int mark = frame.scratch.length();
    append(frame, frame.scratch, frame.settings.conversionFormat);
    return frame.scratch.take(mark);
  }
}
