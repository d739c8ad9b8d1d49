/**
 * One run of a script inside a task: its input, output, counters, files and environment. Internal.
 */
@NullMarked
package io.mrawk.hadoop.task;

import org.jspecify.annotations.NullMarked;
