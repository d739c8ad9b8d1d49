/** Compiling, running and sessions: what the API, the command line and the tasks are made of. */
@NullMarked
package io.mrawk.run;

import org.jspecify.annotations.NullMarked;
