/** Finds hot code, and copies it so that the JIT can compile it well. */
@NullMarked
package io.mrawk.eval.hot;

import org.jspecify.annotations.NullMarked;
