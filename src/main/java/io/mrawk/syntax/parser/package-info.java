/** Turns source files into the syntax tree. The types of ANTLR stay in this package. */
@NullMarked
package io.mrawk.syntax.parser;

import org.jspecify.annotations.NullMarked;
