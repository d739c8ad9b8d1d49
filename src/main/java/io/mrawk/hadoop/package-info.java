/** The task classes that run AWK scripts inside Hadoop jobs, and the ways to set them up. */
@NullMarked
package io.mrawk.hadoop;

import org.jspecify.annotations.NullMarked;
