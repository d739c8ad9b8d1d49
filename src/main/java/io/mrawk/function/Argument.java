package io.mrawk.function;

/** What a built-in function does with one of its arguments. */
public enum Argument {
  /** A scalar that is only read. */
  VALUE,
  /** As a value, but a regex literal here stands for itself, and not for a match with $0. */
  REGEX,
  /** A scalar or an array, whose size is read. */
  MEASURED,
  /** A scalar or an array, whose type is asked for. */
  INSPECTED,
  /** A scalar or an array, whose elements are read in order at every depth. */
  TRAVERSED,
  /** An array that is read, and is also refilled if it is the only argument. */
  SORTED,
  /** An array that is emptied and refilled. */
  REFILLED,
  /** A variable, element or field that is read and assigned. It is $0 if it is left out. */
  ASSIGNED,
  /** The name of an order, such as "@ind_num_asc", or of a function that compares. */
  ORDER,
  /** A number of seconds, which comes from the clock if it is left out. */
  TIME
}
