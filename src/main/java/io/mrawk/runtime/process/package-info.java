/** The commands that a script starts. */
@NullMarked
package io.mrawk.runtime.process;

import org.jspecify.annotations.NullMarked;
