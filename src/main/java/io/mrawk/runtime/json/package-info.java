/** Reads values out of JSON text, and writes awk's values as JSON. */
@NullMarked
package io.mrawk.runtime.json;

import org.jspecify.annotations.NullMarked;
