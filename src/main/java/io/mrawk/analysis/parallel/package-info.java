/** Proves that a script's main rules can run on parts of the input, each by itself. */
@NullMarked
package io.mrawk.analysis.parallel;

import org.jspecify.annotations.NullMarked;
