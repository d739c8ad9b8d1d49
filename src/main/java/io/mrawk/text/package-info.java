/** Byte strings, UTF-8 positions, number conversion and printf. */
@NullMarked
package io.mrawk.text;

import org.jspecify.annotations.NullMarked;
