/** The client's side of {@code mrawk stream}: from a command line to a finished job. Internal. */
@NullMarked
package io.mrawk.hadoop.driver;

import org.jspecify.annotations.NullMarked;
