/** Records as rows of columns, and the sources that they come from. */
@NullMarked
package io.mrawk.row;

import org.jspecify.annotations.NullMarked;
