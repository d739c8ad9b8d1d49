/** The forms in which findings are printed. */
@NullMarked
package io.mrawk.check.report;

import org.jspecify.annotations.NullMarked;
