/** Finds mistakes in scripts and Streaming command lines without running them. */
@NullMarked
package io.mrawk.check;

import org.jspecify.annotations.NullMarked;
