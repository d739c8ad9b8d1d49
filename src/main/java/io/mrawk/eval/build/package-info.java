/** Turns the syntax tree into nodes. */
@NullMarked
package io.mrawk.eval.build;

import org.jspecify.annotations.NullMarked;
