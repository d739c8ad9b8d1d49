/** The standard streams, and the files that a script opens. */
@NullMarked
package io.mrawk.runtime.stream;

import org.jspecify.annotations.NullMarked;
