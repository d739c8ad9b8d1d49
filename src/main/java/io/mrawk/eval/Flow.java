package io.mrawk.eval;

/** How a statement ended. */
public enum Flow {
  NORMAL,
  BREAK,
  CONTINUE,
  /** A function returned {@link RunState#number}. */
  RETURN_NUMBER,
  /** A function returned {@link RunState#result}. */
  RETURN,
  NEXT,
  NEXT_FILE,
  EXIT,
  /** A loop has more rounds to run. */
  AGAIN
}
