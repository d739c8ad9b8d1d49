/** What the checker's rules know about a script: its variables, calls, conditions and output. */
@NullMarked
package io.mrawk.check.analysis;

import org.jspecify.annotations.NullMarked;
