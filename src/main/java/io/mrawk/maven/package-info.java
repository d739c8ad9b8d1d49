/** The Maven goal. Maven's types stop here. */
@NullMarked
package io.mrawk.maven;

import org.jspecify.annotations.NullMarked;
