package io.mrawk.syntax;

/** A function's or parameter's name, with its namespace, and where it is written. */
public record Name(Span span, String text) {}
