/** Jobs on Hadoop's local runner. */
@NullMarked
package io.mrawk.hadoop.local;

import org.jspecify.annotations.NullMarked;
