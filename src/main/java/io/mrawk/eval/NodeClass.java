package io.mrawk.eval;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/** A node's class as a template for copies: its bytes and its record components. */
final class NodeClass {
  private static final Map<Class<?>, NodeClass> KNOWN = new ConcurrentHashMap<>();

  private final byte[] bytes;
  private final java.lang.reflect.Field[] fields;

  private NodeClass(Class<?> type) throws NoSuchFieldException {
    try (InputStream in =
        type.getModule().getResourceAsStream(type.getName().replace('.', '/') + ".class")) {
      bytes = withoutOwnName(Objects.requireNonNull(in).readAllBytes(), type);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    RecordComponent[] components = type.getRecordComponents();
    fields = new java.lang.reflect.Field[components.length];
    for (int i = 0; i < fields.length; i++) {
      fields[i] = type.getDeclaredField(components[i].getName());
      fields[i].setAccessible(true);
    }
  }

  /**
   * A record's generated equals, hashCode and toString name the class in a method descriptor, where
   * the name cannot mean a hidden class, so a copy would fail verification. Nothing calls them.
   */
  private static byte[] withoutOwnName(byte[] classFile, Class<?> type) {
    String text = new String(classFile, ISO_8859_1);
    for (String rest : List.of("Ljava/lang/Object;)Z", ")I", ")Ljava/lang/String;")) {
      text =
          text.replace(
              poolEntry("(" + type.descriptorString() + rest),
              poolEntry("(Ljava/lang/Record;" + rest));
    }
    return text.getBytes(ISO_8859_1);
  }

  /** A short string as a class file's constant pool holds it. */
  private static String poolEntry(String text) {
    return "\1\0" + (char) text.length() + text;
  }

  static NodeClass of(Node node) throws NoSuchFieldException {
    return of(node.getClass());
  }

  private static NodeClass of(Class<?> type) throws NoSuchFieldException {
    NodeClass known = KNOWN.get(type);
    if (known == null) {
      known = new NodeClass(type);
      KNOWN.put(type, known);
    }
    return known;
  }

  /** An instance of a copy of an anchor class, which finds the subtree as its class data. */
  static Object anchor(Class<? extends Node> type, Object subtree)
      throws ReflectiveOperationException {
    return instantiate(
        MethodHandles.lookup().defineHiddenClassWithClassData(of(type).bytes, subtree, true));
  }

  /** The subtree of the anchor class that is being initialised. */
  static <T> T anchored(MethodHandles.Lookup anchor, Class<T> type) {
    try {
      return MethodHandles.classData(anchor, "_", type);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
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

  Object instanceOfCopy(Object[] components) throws ReflectiveOperationException {
    return instantiate(MethodHandles.lookup().defineHiddenClass(bytes, true), components);
  }

  private static Object instantiate(MethodHandles.Lookup copy, Object... components)
      throws ReflectiveOperationException {
    return copy.lookupClass().getDeclaredConstructors()[0].newInstance(components);
  }
}
