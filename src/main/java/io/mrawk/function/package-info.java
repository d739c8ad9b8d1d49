/** The table of built-in functions: their names, arguments and effects. */
@NullMarked
package io.mrawk.function;

import org.jspecify.annotations.NullMarked;
