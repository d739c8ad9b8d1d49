/** Source files, spans, problems and the syntax tree. ANTLR's types stop here. */
@NullMarked
package io.mrawk.syntax;

import org.jspecify.annotations.NullMarked;
