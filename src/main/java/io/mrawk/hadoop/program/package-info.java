/**
 * Runs one ordinary script as a job: maps run its main rules, and one reducer merges their results
 * and runs END.
 */
@NullMarked
package io.mrawk.hadoop.program;

import org.jspecify.annotations.NullMarked;
