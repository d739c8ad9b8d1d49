/** What the checker is given: options, comments that direct it, files, and a job's command line. */
@NullMarked
package io.mrawk.check.input;

import org.jspecify.annotations.NullMarked;
