package io.mrawk.syntax;

/** The comparison operators. */
public enum Relation {
  LESS,
  LESS_OR_EQUAL,
  EQUAL,
  NOT_EQUAL,
  GREATER_OR_EQUAL,
  GREATER;

  /** The relation that holds with the operands swapped. */
  public Relation mirrored() {
    return switch (this) {
      case LESS -> GREATER;
      case LESS_OR_EQUAL -> GREATER_OR_EQUAL;
      case EQUAL, NOT_EQUAL -> this;
      case GREATER_OR_EQUAL -> LESS_OR_EQUAL;
      case GREATER -> LESS;
    };
  }
}
