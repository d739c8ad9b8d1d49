/** Finds records in the input, and fields in a record. */
@NullMarked
package io.mrawk.runtime.record;

import org.jspecify.annotations.NullMarked;
