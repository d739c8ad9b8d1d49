/** What every node is: an expression, a statement, a place or a part of one. */
@NullMarked
package io.mrawk.eval.node;

import org.jspecify.annotations.NullMarked;
