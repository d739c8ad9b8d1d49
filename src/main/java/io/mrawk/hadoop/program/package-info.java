/**
 * Runs one ordinary script as a job: maps run what each record does alone, and reducers run the
 * rest and END.
 */
@NullMarked
package io.mrawk.hadoop.program;

import org.jspecify.annotations.NullMarked;
