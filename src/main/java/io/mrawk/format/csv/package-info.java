/** Comma-separated values. */
@NullMarked
package io.mrawk.format.csv;

import org.jspecify.annotations.NullMarked;
