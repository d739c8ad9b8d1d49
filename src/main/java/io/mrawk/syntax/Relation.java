package io.mrawk.syntax;

/** The comparison operators. */
public enum Relation {
  LESS,
  LESS_OR_EQUAL,
  EQUAL,
  NOT_EQUAL,
  GREATER_OR_EQUAL,
  GREATER
}
