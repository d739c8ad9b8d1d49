package io.mrawk.jvm;

import java.lang.invoke.MethodHandles;
import sun.misc.Unsafe;

/** Defines classes that have no name to be found by, and go when nothing uses them. */
public final class ClassCopies {
  private ClassCopies() {}

  /** A new class in the package of {@code host}. HotSpot takes its final fields for constants. */
  public static Class<?> define(MethodHandles.Lookup host, byte[] classFile)
      throws ReflectiveOperationException {
    if (JavaVersion.FEATURE >= 15) {
      return host.defineHiddenClass(classFile, false).lookupClass();
    }
    return (Class<?>)
        Unsafe.class
            .getMethod("defineAnonymousClass", Class.class, byte[].class, Object[].class)
            .invoke(Words.unsafe(), host.lookupClass(), classFile, null);
  }
}
