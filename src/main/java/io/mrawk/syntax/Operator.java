package io.mrawk.syntax;

/** The binary operators on numbers. */
public enum Operator {
  ADD,
  SUBTRACT,
  MULTIPLY,
  DIVIDE,
  REMAINDER,
  POWER
}
