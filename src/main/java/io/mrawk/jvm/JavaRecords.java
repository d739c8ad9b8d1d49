package io.mrawk.jvm;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the components of a Java record, by reflection since Java 8 has no records. */
public final class JavaRecords {
  /** Empty for a class that is no record. */
  private static final ClassValue<List<Method>> ACCESSORS =
      new ClassValue<>() {
        @Override
        protected List<Method> computeValue(Class<?> type) {
          List<Method> accessors = new ArrayList<>();
          try {
            Object[] parts = (Object[]) Class.class.getMethod("getRecordComponents").invoke(type);
            for (Object part : parts == null ? new Object[0] : parts) {
              Method accessor = (Method) part.getClass().getMethod("getAccessor").invoke(part);
              accessor.setAccessible(true);
              accessors.add(accessor);
            }
            return accessors;
          } catch (ReflectiveOperationException e) {
            return List.of();
          }
        }
      };

  private JavaRecords() {}

  /** The components by name and in order, or null if the object is no record. */
  public static @Nullable Map<String, @Nullable Object> components(Object record) {
    List<Method> accessors = ACCESSORS.get(record.getClass());
    Map<String, @Nullable Object> components = new LinkedHashMap<>();
    for (Method accessor : accessors) {
      try {
        components.put(accessor.getName(), accessor.invoke(record));
      } catch (ReflectiveOperationException e) {
        throw new IllegalArgumentException("cannot read " + accessor, e);
      }
    }
    return accessors.isEmpty() ? null : components;
  }
}
