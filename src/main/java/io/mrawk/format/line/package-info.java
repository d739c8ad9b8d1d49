/** awk's own format, in which RS ends a record and FS a field. */
@NullMarked
package io.mrawk.format.line;

import org.jspecify.annotations.NullMarked;
