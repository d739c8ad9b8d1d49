/** Turns Hadoop's records into a script's lines, and printed lines into records. */
@NullMarked
package io.mrawk.hadoop.task.form;

import org.jspecify.annotations.NullMarked;
