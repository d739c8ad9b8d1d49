/** What differs between Hadoop's versions, and what its API does not offer. Internal. */
@NullMarked
package io.mrawk.hadoop.compat;

import org.jspecify.annotations.NullMarked;
