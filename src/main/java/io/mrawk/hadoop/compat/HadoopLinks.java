package io.mrawk.hadoop.compat;

import io.mrawk.jvm.ClassFile;
import java.io.IOException;
import java.lang.invoke.MethodType;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether our classes link with the Hadoop that is there. Vendors patch Hadoop, so its
 * version does not say, and the JVM itself would find out only in the middle of a task.
 */
public final class HadoopLinks {
  private static final String HADOOP = "org/apache/hadoop/";

  private final ClassLoader loader;
  private final String ownPackage;
  private final Set<String> seen = new HashSet<>();
  private final Deque<String> unchecked = new ArrayDeque<>();

  private HadoopLinks(ClassLoader loader, String ownPackage) {
    this.ownPackage = ownPackage;
    this.loader = loader;
  }

  /**
   * The first thing that Hadoop lacks for the named classes and for all that they use in the first
   * one's package and its subpackages, or null.
   */
  public static @Nullable String missing(ClassLoader loader, String... classNames) {
    String first = classNames[0].replace('.', '/');
    HadoopLinks links = new HadoopLinks(loader, first.substring(0, first.lastIndexOf('/') + 1));
    for (String name : classNames) {
      links.add(name.replace('.', '/'));
    }
    try {
      while (!links.unchecked.isEmpty()) {
        links.check(links.unchecked.remove());
      }
      return null;
    } catch (ReflectiveOperationException
        | LinkageError
        | TypeNotPresentException
        | IOException e) {
      return "this Hadoop does not link with mrawk's classes (" + e + ")";
    }
  }

  private void add(String name) {
    if (seen.add(name)) {
      unchecked.add(name);
    }
  }

  private void check(String name) throws ReflectiveOperationException, IOException {
    Class<?> type = load(name);

    for (ClassFile.Member member : ClassFile.of(type).references()) {
      if (member.owner().startsWith(ownPackage)) {
        add(member.owner());
      }
      // What a class inherits from Hadoop is named as its own.
      boolean isHadoops =
          member.owner().startsWith(HADOOP)
              || (member.owner().equals(name) && isHadoops(type.getSuperclass()));
      if (isHadoops && seen.add(member.owner() + member.name() + member.descriptor())) {
        require(member, type);
      }
    }
    if (!Modifier.isAbstract(type.getModifiers())) {
      requireNothingAbstract(type);
    }
  }

  private static boolean isHadoops(@Nullable Class<?> type) {
    return type != null && type.getName().replace('.', '/').startsWith(HADOOP);
  }

  private Class<?> load(String name) throws ClassNotFoundException {
    return Class.forName(name.replace('/', '.'), false, loader);
  }

  private void require(ClassFile.Member wanted, Class<?> user) throws ReflectiveOperationException {
    Deque<Class<?>> owners = new ArrayDeque<>(List.of(load(wanted.owner()), Object.class));
    while (!owners.isEmpty()) {
      Class<?> owner = owners.remove();
      boolean isField = !wanted.descriptor().startsWith("(");
      boolean isConstructor = wanted.name().equals("<init>");
      Member[] members =
          isField
              ? owner.getDeclaredFields()
              : isConstructor ? owner.getDeclaredConstructors() : owner.getDeclaredMethods();
      for (Member member : members) {
        if ((isConstructor || member.getName().equals(wanted.name()))
            && descriptor(member).equals(wanted.descriptor())
            && (owner == user
                || (member.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0)) {
          return;
        }
      }
      if (!isConstructor) {
        owners.addAll(List.of(owner.getInterfaces()));
        if (owner.getSuperclass() != null) {
          owners.add(owner.getSuperclass());
        }
      }
    }
    throw new NoSuchMethodException(wanted.owner().replace('/', '.') + "." + wanted.name());
  }

  private static String descriptor(Member member) {
    if (member instanceof Field field) {
      return MethodType.methodType(field.getType()).toMethodDescriptorString().substring(2);
    }
    Class<?> result = member instanceof Method method ? method.getReturnType() : void.class;
    return MethodType.methodType(result, ((Executable) member).getParameterTypes())
        .toMethodDescriptorString();
  }

  /** Hadoop may have added a method that a class of ours would have to define. */
  private static void requireNothingAbstract(Class<?> type) throws NoSuchMethodException {
    for (Method method : type.getMethods()) {
      if (Modifier.isAbstract(method.getModifiers()) && isHadoops(method.getDeclaringClass())) {
        throw new NoSuchMethodException(type.getName() + "." + method.getName());
      }
    }
  }
}
