/** The language server. LSP4J's types stop here. */
@NullMarked
package io.mrawk.lsp;

import org.jspecify.annotations.NullMarked;
