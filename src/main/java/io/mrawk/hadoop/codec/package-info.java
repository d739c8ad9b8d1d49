/** Compression codecs that need no native library, and fail on a file that is cut or damaged. */
@NullMarked
package io.mrawk.hadoop.codec;

import org.jspecify.annotations.NullMarked;
