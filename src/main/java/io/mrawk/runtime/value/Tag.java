package io.mrawk.runtime.value;

/**
 * The values that are not objects of their own. A value is a {@code Str}, an {@link AwkArray} or
 * one of these with a {@code double} kept beside it, so that numbers are never boxed.
 */
public enum Tag {
  NUMBER,
  /** A number from {@code mkbool}. */
  BOOLEAN,
  /** A scalar that was never assigned: both 0 and the empty string. */
  UNSET,
  /** Never used at all, so it may still become an array. */
  UNTYPED
}
