/** The evaluator: immutable nodes, their builder, and the state of one run. */
@NullMarked
package io.mrawk.eval;

import org.jspecify.annotations.NullMarked;
