/** What a streaming command line means, worked out without Hadoop. */
@NullMarked
package io.mrawk.job;

import org.jspecify.annotations.NullMarked;
