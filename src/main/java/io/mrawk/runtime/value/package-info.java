/** Awk's scalars and arrays. */
@NullMarked
package io.mrawk.runtime.value;

import org.jspecify.annotations.NullMarked;
