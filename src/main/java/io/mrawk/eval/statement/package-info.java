/** The nodes for statements and rules. */
@NullMarked
package io.mrawk.eval.statement;

import org.jspecify.annotations.NullMarked;
