/** Runs parts of the input, and carries state between them, for threads and jobs. */
@NullMarked
package io.mrawk.parallel;

import org.jspecify.annotations.NullMarked;
