/** The embedding API: start at {@link io.mrawk.Awk}. Other packages are internal. */
@NullMarked
package io.mrawk;

import org.jspecify.annotations.NullMarked;
