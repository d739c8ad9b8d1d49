/** The command line, built on the public API as any embedder's code is. */
@NullMarked
package io.mrawk.cli;

import org.jspecify.annotations.NullMarked;
