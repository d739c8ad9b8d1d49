/** What Hadoop gives a task: its settings, counters, output and work directory. */
@NullMarked
package io.mrawk.hadoop.task.context;

import org.jspecify.annotations.NullMarked;
