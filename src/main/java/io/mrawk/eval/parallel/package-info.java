/** Runs a script's main rules on parts of the input, and merges what the parts leave, in order. */
@NullMarked
package io.mrawk.eval.parallel;

import org.jspecify.annotations.NullMarked;
