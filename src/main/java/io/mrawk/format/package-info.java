/** Reads blocks of text as rows. Each format has a package of its own within this one. */
@NullMarked
package io.mrawk.format;

import org.jspecify.annotations.NullMarked;
