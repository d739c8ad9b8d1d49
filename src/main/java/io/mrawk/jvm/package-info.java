/**
 * What differs between JVMs. The build lowers the rest of the source to Java 8 by itself; the calls
 * here have no substitute that is fast or safe enough, so each is made only on a Java that has it.
 */
@NullMarked
package io.mrawk.jvm;

import org.jspecify.annotations.NullMarked;
