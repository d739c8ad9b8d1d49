package io.mrawk.syntax;

/** A repair that an editor can make: the text to put in place of a span. */
public record Fix(Span span, String replacement) {}
