/** The rules that apply to any script. */
@NullMarked
package io.mrawk.check.rule;

import org.jspecify.annotations.NullMarked;
