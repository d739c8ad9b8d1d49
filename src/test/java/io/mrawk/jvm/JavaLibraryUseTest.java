package io.mrawk.jvm;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * The lowering tool leaves a call as it is when it has no stub for it. Run on Java 8, as {@code
 * .ci/runtimes} does, this finds such a call though no other test reaches it.
 */
class JavaLibraryUseTest {
  private static final Path CLASSES = Path.of("target/classes");

  @Test
  void everyCallIsOneThatThisJavaHas() throws Exception {
    List<ClassFile.Member> used = new ArrayList<>();
    try (Stream<Path> files = Files.walk(CLASSES)) {
      for (Path file : files.filter(each -> each.toString().endsWith(".class")).toList()) {
        String name = CLASSES.relativize(file).toString().replace(".class", "").replace('/', '.');
        // The first picks its calls by the version, and the others need libraries of their own.
        if (!name.matches("io.mrawk.(jvm|lsp|maven)\\..*|.*package-info")) {
          used.addAll(
              ClassFile.of(Class.forName(name, false, getClass().getClassLoader())).references());
        }
      }
    }
    List<ClassFile.Member> ofJava =
        used.stream()
            .filter(
                member -> member.owner().startsWith("java") && !member.name().equals("invokeExact"))
            .distinct()
            .toList();
    assertThat(ofJava).hasSizeGreaterThan(500).filteredOn(member -> !exists(member)).isEmpty();
  }

  private static boolean exists(ClassFile.Member member) {
    Set<String> found = new HashSet<>();
    try {
      Class<?> owner = Class.forName(member.owner().replace('/', '.'));
      for (Field field : owner.getFields()) {
        found.add(field.getName() + descriptor(field.getType()).substring(2));
      }
      for (Constructor<?> constructor : owner.getDeclaredConstructors()) {
        found.add("<init>" + descriptor(void.class, constructor.getParameterTypes()));
      }
      List<Method> methods = new ArrayList<>(List.of(owner.getMethods()));
      for (Class<?> type = owner.isInterface() ? Object.class : owner;
          type != null;
          type = type.getSuperclass()) {
        methods.addAll(List.of(type.getDeclaredMethods()));
      }
      for (Method method : methods) {
        found.add(
            method.getName() + descriptor(method.getReturnType(), method.getParameterTypes()));
      }
    } catch (ClassNotFoundException e) {
      return false;
    }
    return found.contains(member.name() + member.descriptor());
  }

  private static String descriptor(Class<?> result, Class<?>... parameters) {
    return MethodType.methodType(result, parameters).toMethodDescriptorString();
  }
}
