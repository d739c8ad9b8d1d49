/** The evaluator: a program, and the state and phases of one run. */
@NullMarked
package io.mrawk.eval;

import org.jspecify.annotations.NullMarked;
