/** The nodes for operators, variables, fields and calls. */
@NullMarked
package io.mrawk.eval.expression;

import org.jspecify.annotations.NullMarked;
