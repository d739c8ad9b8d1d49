package io.mrawk.function;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/**
 * What an editor says of a {@link Builtin}. As an annotation, it costs a script's start nothing.
 */
@Retention(RetentionPolicy.RUNTIME)
public @interface Help {
  String value();
}
