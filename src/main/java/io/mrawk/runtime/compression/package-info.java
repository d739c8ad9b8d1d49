/** Unpacks compressed files. */
@NullMarked
package io.mrawk.runtime.compression;

import org.jspecify.annotations.NullMarked;
