package io.mrawk.eval.hot;

import io.mrawk.eval.Node;
import io.mrawk.jvm.ClassCopies;
import io.mrawk.jvm.ClassFile;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** A node's class as a template for copies: its bytes and its record components. */
final class NodeClass {
  private static final Map<Class<?>, NodeClass> KNOWN = new ConcurrentHashMap<>();

  /** What the anchor class that is being initialised on a thread is to hold. */
  private static final ThreadLocal<Object> ANCHORED = new ThreadLocal<>();

  private final Class<?> type;
  private final byte[] bytes;
  private final java.lang.reflect.Field[] fields;

  private NodeClass(Class<?> type) throws IOException, NoSuchFieldException {
    this.type = type;
    ClassFile file = ClassFile.of(type);
    // A record's generated methods name its class in a descriptor, where the name cannot mean a
    // copy, so a copy that had them would fail verification. Nothing calls them.
    bytes = file.withoutMethods("equals", "hashCode", "toString");
    List<String> components = file.instanceFields();
    fields = new java.lang.reflect.Field[components.size()];
    for (int i = 0; i < fields.length; i++) {
      fields[i] = type.getDeclaredField(components.get(i));
      fields[i].setAccessible(true);
    }
  }

  static NodeClass of(Class<?> type) throws ReflectiveOperationException {
    NodeClass known = KNOWN.get(type);
    if (known == null) {
      try {
        known = new NodeClass(type);
      } catch (IOException e) {
        throw new ClassNotFoundException("cannot read the file of " + type, e);
      }
      KNOWN.put(type, known);
    }
    return known;
  }

  /** An instance of a copy of an anchor class, which holds the subtree as a constant. */
  static Object anchor(Class<? extends Node> type, Object subtree)
      throws ReflectiveOperationException {
    ANCHORED.set(subtree);
    try {
      return of(type).instanceOfCopy();
    } finally {
      ANCHORED.remove();
    }
  }

  /** The subtree of the anchor class that is being initialised. */
  static Object anchored() {
    return ANCHORED.get();
  }

  Object[] components(Node node) throws IllegalAccessException {
    Object[] components = new Object[fields.length];
    for (int i = 0; i < fields.length; i++) {
      components[i] = fields[i].get(node);
    }
    return components;
  }

  Class<?> componentType(int index) {
    return fields[index].getType();
  }

  Object instanceOfCopy(Object... components) throws ReflectiveOperationException {
    Constructor<?> constructor = ClassCopies.define(type, bytes).getDeclaredConstructors()[0];
    constructor.setAccessible(true);
    return constructor.newInstance(components);
  }
}
