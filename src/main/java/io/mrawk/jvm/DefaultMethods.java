package io.mrawk.jvm;

import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/** Runs an interface's own code for a method of a proxy. */
public final class DefaultMethods {
  private DefaultMethods() {}

  public static @Nullable Object invoke(Object proxy, Method method, Object @Nullable [] arguments)
      throws Throwable {
    if (JavaVersion.FEATURE >= 16) {
      return InvocationHandler.invokeDefault(proxy, method, arguments);
    }
    Class<?> owner = method.getDeclaringClass();
    return lookupIn(owner)
        .unreflectSpecial(method, owner)
        .bindTo(proxy)
        .invokeWithArguments(arguments);
  }

  private static MethodHandles.Lookup lookupIn(Class<?> owner) throws ReflectiveOperationException {
    if (JavaVersion.FEATURE >= 9) {
      return MethodHandles.privateLookupIn(owner, MethodHandles.lookup());
    }
    Constructor<MethodHandles.Lookup> constructor =
        MethodHandles.Lookup.class.getDeclaredConstructor(Class.class);
    constructor.setAccessible(true);
    return constructor.newInstance(owner);
  }
}
