package io.mrawk.syntax;

import java.util.List;

/** The rules and functions of all of a program's sources and includes, in order. */
public record Script(List<Rule> rules, List<FunctionDefinition> functions) {}
