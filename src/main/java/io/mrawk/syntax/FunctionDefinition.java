package io.mrawk.syntax;

import java.util.List;

/** A function that the script defines. */
public record FunctionDefinition(
    Span span, Name name, List<Name> parameters, Statement.Block body) {}
