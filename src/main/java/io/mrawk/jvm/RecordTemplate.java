package io.mrawk.jvm;

import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import sun.misc.Unsafe;

/**
 * Copies a record into a class of its own, whose fields are {@code static final} and so constants
 * to the JIT. Such a class has no name to be found by, and goes when nothing uses it.
 */
public final class RecordTemplate {
  private static final Map<Class<?>, RecordTemplate> KNOWN = new ConcurrentHashMap<>();

  /** What the class that is being initialised on a thread has yet to put in its fields. */
  private static final ThreadLocal<Iterator<@Nullable Object>> PENDING = new ThreadLocal<>();

  private final Class<?> type;
  private final Field[] fields;
  private final byte[] classFile;

  private RecordTemplate(Class<?> type) throws IOException, NoSuchFieldException {
    this.type = type;
    ClassFile file = ClassFile.of(type);
    List<String> names = file.instanceFields();
    fields = new Field[names.size()];
    for (int i = 0; i < fields.length; i++) {
      fields[i] = type.getDeclaredField(names.get(i));
      fields[i].setAccessible(true);
    }
    classFile = new StaticFields(file).rewrite(fields);
  }

  public static RecordTemplate of(Class<?> type) throws ReflectiveOperationException {
    RecordTemplate known = KNOWN.get(type);
    if (known == null) {
      try {
        known = new RecordTemplate(type);
      } catch (IOException e) {
        throw new ClassNotFoundException("cannot read the file of " + type, e);
      }
      KNOWN.put(type, known);
    }
    return known;
  }

  /** The components of a record of the original class. */
  public @Nullable Object[] components(Object original) throws IllegalAccessException {
    @Nullable Object[] components = new Object[fields.length];
    for (int i = 0; i < fields.length; i++) {
      components[i] = fields[i].get(original);
    }
    return components;
  }

  /** The only instance of a new class, which behaves as a record with these components would. */
  public Object copyWith(@Nullable Object... components) throws ReflectiveOperationException {
    Constructor<?> constructor = define().getDeclaredConstructors()[0];
    constructor.setAccessible(true);
    PENDING.set(Arrays.asList(components).iterator());
    try {
      return constructor.newInstance();
    } finally {
      PENDING.remove();
    }
  }

  /** Only a copy's initialiser calls this, once for each of its fields. */
  public static @Nullable Object nextComponent() {
    return PENDING.get().next();
  }

  private Class<?> define() throws ReflectiveOperationException {
    if (JavaVersion.FEATURE >= 15) {
      // Called by name, or the build would lower it to a stub that newer JVMs warn of.
      Object lookup =
          MethodHandles.class
              .getMethod("privateLookupIn", Class.class, MethodHandles.Lookup.class)
              .invoke(null, type, MethodHandles.lookup());
      return ((MethodHandles.Lookup) lookup).defineHiddenClass(classFile, false).lookupClass();
    }
    return (Class<?>)
        Unsafe.class
            .getMethod("defineAnonymousClass", Class.class, byte[].class, Object[].class)
            .invoke(Words.unsafe(), type, classFile, null);
  }
}
