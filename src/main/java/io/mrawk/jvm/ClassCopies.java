package io.mrawk.jvm;

import java.lang.invoke.MethodHandles;
import sun.misc.Unsafe;

/** Defines classes that have no name to be found by, and go when nothing uses them. */
public final class ClassCopies {
  private ClassCopies() {}

  /** A new class in the package of {@code host}. HotSpot takes its final fields for constants. */
  public static Class<?> define(Class<?> host, byte[] classFile)
      throws ReflectiveOperationException {
    if (JavaVersion.FEATURE >= 15) {
      // Called by name, or the build would lower it to a stub that newer JVMs warn of.
      Object lookup =
          MethodHandles.class
              .getMethod("privateLookupIn", Class.class, MethodHandles.Lookup.class)
              .invoke(null, host, MethodHandles.lookup());
      return ((MethodHandles.Lookup) lookup).defineHiddenClass(classFile, false).lookupClass();
    }
    return (Class<?>)
        Unsafe.class
            .getMethod("defineAnonymousClass", Class.class, byte[].class, Object[].class)
            .invoke(Words.unsafe(), host, classFile, null);
  }
}
