/** Compression codecs that need no native library. */
@NullMarked
package io.mrawk.hadoop.codec;

import org.jspecify.annotations.NullMarked;
