package io.mrawk.runtime.stream;

import java.util.ArrayList;
import java.util.List;

/**
 * What the script has printed for the current record, anywhere, until the record is known to be
 * good.
 */
public final class HeldOutput {
  /** Those that hold something back. */
  final List<Output> outputs = new ArrayList<>();

  /** Whether any of them has been flushed all the same. */
  boolean hasEscaped;

  private boolean isHolding;

  /** Holds back what is printed from now on. */
  public void hold() {
    isHolding = true;
    hasEscaped = false;
  }

  public boolean isHolding() {
    return isHolding;
  }

  /** Lets it all go. */
  public void release() {
    isHolding = false;
    for (int i = 0; i < outputs.size(); i++) {
      outputs.get(i).release();
    }
    outputs.clear();
  }

  /** Drops it all; false if some has been flushed, and then nothing is dropped. */
  public boolean takeBack() {
    if (!hasEscaped) {
      outputs.forEach(Output::takeBack);
      outputs.clear();
    }
    release();
    return !hasEscaped;
  }
}
