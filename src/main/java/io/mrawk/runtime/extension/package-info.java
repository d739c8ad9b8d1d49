/** What the functions of the bundled extensions compute. */
@NullMarked
package io.mrawk.runtime.extension;

import org.jspecify.annotations.NullMarked;
