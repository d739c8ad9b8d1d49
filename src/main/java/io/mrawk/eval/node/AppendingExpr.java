package io.mrawk.eval.node;

import io.mrawk.eval.RunState;
import io.mrawk.text.ByteBuilder;
import io.mrawk.text.NumberFormat;
import io.mrawk.text.Str;

/** A string that is made by appending pieces, so that {@code print} can take it with no copy. */
public interface AppendingExpr extends TextExpr {
  @Override
  void append(RunState state, ByteBuilder out, NumberFormat format);

  @Override
  default Str text(RunState state) {
    int mark = state.scratch.length();
    append(state, state.scratch, state.settings.conversionFormat);
    return state.scratch.take(mark);
  }
}
