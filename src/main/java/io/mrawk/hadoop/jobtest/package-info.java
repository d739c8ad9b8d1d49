/** {@code mrawk test}: folders that each hold a job and what it should produce. */
@NullMarked
package io.mrawk.hadoop.jobtest;

import org.jspecify.annotations.NullMarked;
