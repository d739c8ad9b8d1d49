package io.mrawk.script;

import io.mrawk.AwkValue;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives what an awk function returns the type that an interface's method declares. */
final class ReturnValues {
  /** What the interface puts for the type variables of those that it extends. */
  private final Map<Type, Type> typeArguments = new HashMap<>();

  ReturnValues(Class<?> implemented) {
    readTypeArguments(implemented);
  }

  private void readTypeArguments(Class<?> type) {
    for (Type parent : type.getGenericInterfaces()) {
      if (parent instanceof ParameterizedType given) {
        TypeVariable<?>[] variables = ((Class<?>) given.getRawType()).getTypeParameters();
        for (int i = 0; i < variables.length; i++) {
          typeArguments.put(variables[i], given.getActualTypeArguments()[i]);
        }
      }
    }
    for (Class<?> parent : type.getInterfaces()) {
      readTypeArguments(parent);
    }
  }

  private Class<?> returnType(Method method) {
    Type type = method.getGenericReturnType();
    while (typeArguments.containsKey(type)) {
      type = typeArguments.get(type);
    }
    return type instanceof Class<?> exact ? exact : method.getReturnType();
  }

  /** Numbers narrow as in a cast. A value that cannot fit is a ClassCastException. */
  @Nullable Object convert(AwkValue value, Method method) {
    Class<?> type = returnType(method);
    return switch (type.getName()) {
      case "void", "java.lang.Void" -> null;
      case "byte", "java.lang.Byte" -> Byte.valueOf((byte) value.asNumber());
      case "short", "java.lang.Short" -> Short.valueOf((short) value.asNumber());
      case "int", "java.lang.Integer" -> Integer.valueOf((int) value.asNumber());
      case "long", "java.lang.Long" -> Long.valueOf((long) value.asNumber());
      case "float", "java.lang.Float" -> Float.valueOf((float) value.asNumber());
      case "double", "java.lang.Double", "java.lang.Number" -> Double.valueOf(value.asNumber());
      case "boolean", "java.lang.Boolean" -> Boolean.valueOf(value.asBoolean());
      case "char", "java.lang.Character" -> Character.valueOf(character(value));
      case "java.lang.String", "java.lang.CharSequence" -> value.asString();
      case "java.math.BigDecimal" -> decimal(value, method);
      case "java.math.BigInteger" -> decimal(value, method).toBigInteger();
      case "[B" -> value.asBytes();
      case "[C" -> value.asString().toCharArray();
      default -> type == AwkValue.class ? value : object(value, type, method);
    };
  }

  /** As printf's %c takes it: a number is a code, and text gives its first character. */
  private static char character(AwkValue value) {
    return value.toJava() instanceof String text && !text.isEmpty()
        ? text.charAt(0)
        : (char) value.asNumber();
  }

  /** Text keeps the digits that a double would lose. */
  private BigDecimal decimal(AwkValue value, Method method) {
    if (value.toJava() instanceof String text && text.matches("[-+]?\\d+(\\.\\d+)?")) {
      return new BigDecimal(text);
    }
    double number = value.asNumber();
    if (!Double.isFinite(number)) {
      throw mismatch(value, method);
    }
    return number == Math.rint(number) ? new BigDecimal(number) : BigDecimal.valueOf(number);
  }

  private @Nullable Object object(AwkValue value, Class<?> type, Method method) {
    Object plain = value.toJava();
    if (plain == null || type.isInstance(plain)) {
      return plain;
    }
    return Stream.of(type.isEnum() ? type.getEnumConstants() : new Object[0])
        .filter(constant -> ((Enum<?>) constant).name().equals(plain))
        .findFirst()
        .orElseThrow(() -> mismatch(value, method));
  }

  private ClassCastException mismatch(AwkValue value, Method method) {
    return new ClassCastException(
        "the awk function '%s' returned \"%s\", which cannot become a %s"
            .formatted(method.getName(), value, returnType(method).getTypeName()));
  }
}
