/**
 * Sorts and merges text records for Hadoop, through its map output collector and shuffle consumer
 * plug-in points. {@link io.mrawk.hadoop.shuffle.FastShuffle} is the way in.
 */
@NullMarked
package io.mrawk.hadoop.shuffle;

import org.jspecify.annotations.NullMarked;
