/** Reads Parquet files as rows. A column is decoded only when a script asks for its value. */
@NullMarked
package io.mrawk.format.parquet;

import org.jspecify.annotations.NullMarked;
