/** JSON as rows, and as the values of functions. */
@NullMarked
package io.mrawk.format.json;

import org.jspecify.annotations.NullMarked;
