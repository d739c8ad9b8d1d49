/** What the command line, a task or an embedder gives a run. */
@NullMarked
package io.mrawk.host;

import org.jspecify.annotations.NullMarked;
