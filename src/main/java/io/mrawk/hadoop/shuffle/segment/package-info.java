/** Reads and writes Hadoop's format for map output. */
@NullMarked
package io.mrawk.hadoop.shuffle.segment;

import org.jspecify.annotations.NullMarked;
