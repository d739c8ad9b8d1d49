/** What a job has on the client: its plan, shipped files, temporary files and terminal. */
@NullMarked
package io.mrawk.hadoop.client;

import org.jspecify.annotations.NullMarked;
