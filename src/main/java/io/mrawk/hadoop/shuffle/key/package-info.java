/** Finds the fields of a key, and turns them into bytes that sort in the job's order. */
@NullMarked
package io.mrawk.hadoop.shuffle.key;

import org.jspecify.annotations.NullMarked;
