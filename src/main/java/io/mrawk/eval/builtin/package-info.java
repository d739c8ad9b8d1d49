/** The nodes for built-in functions, and for those of the bundled extensions. */
@NullMarked
package io.mrawk.eval.builtin;

import org.jspecify.annotations.NullMarked;
