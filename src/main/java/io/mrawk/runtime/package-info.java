/** What a running script works on: values, arrays, the record, readers and writers. */
@NullMarked
package io.mrawk.runtime;

import org.jspecify.annotations.NullMarked;
