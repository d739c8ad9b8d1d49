/** The rules about a Streaming command line, and about a script's part in a job. */
@NullMarked
package io.mrawk.check.job;

import org.jspecify.annotations.NullMarked;
