package io.mrawk.eval;

import io.mrawk.row.RowSource;
import io.mrawk.text.Str;
import java.io.IOException;

/** Other threads that help a run with its main input. */
public interface InputThreads {
  /** Opens an operand; {@code next} is the index in ARGV of the one after it. */
  RowSource open(Str name, long next) throws IOException;

  /**
   * Does what it can with the rest of an input; false if it should be asked again at the next
   * record.
   */
  boolean takeOver(RowSource source, boolean isInMainLoop) throws IOException;

  /** Stops work on the operands that the script has not reached. */
  void close();
}
