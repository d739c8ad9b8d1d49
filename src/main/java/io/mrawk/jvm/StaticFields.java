package io.mrawk.jvm;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * Rewrites a record's class file so that its fields are static. The class fills them from {@link
 * RecordTemplate#nextComponent}, and its one constructor takes nothing.
 */
final class StaticFields {
  private static final byte NOP = 0x00;
  private static final byte ALOAD_0 = 0x2A;
  private static final byte RETURN = (byte) 0xB1;
  private static final byte GETSTATIC = (byte) 0xB2;
  private static final byte PUTSTATIC = (byte) 0xB3;
  private static final byte GETFIELD = (byte) 0xB4;
  private static final byte INVOKEVIRTUAL = (byte) 0xB6;
  private static final byte INVOKESPECIAL = (byte) 0xB7;
  private static final byte INVOKESTATIC = (byte) 0xB8;
  private static final byte CHECKCAST = (byte) 0xC0;

  /**
   * The endings of the methods that are left out. Those that javac writes for a record name its
   * class in a descriptor, where the name cannot mean a copy, and would fail verification.
   */
  private static final String[] DROPPED = {"<init>", "equals", "hashCode", "toString"};

  /** More than the new constants and methods take, for a record with dozens of fields. */
  private static final int ROOM = 8 << 10;

  private final ClassFile file;
  private final ByteBuffer newConstants = ByteBuffer.allocate(ROOM);
  private int constantCount;

  StaticFields(ClassFile file) {
    this.file = file;
    constantCount = file.number(ClassFile.POOL_COUNT_AT);
  }

  /** The new file, given the fields that are not static in the order of their declaration. */
  byte[] rewrite(Field[] fields) {
    byte[] bytes = file.bytes;
    ByteBuffer members = ByteBuffer.allocate(bytes.length + ROOM);
    int at = file.fieldsAt + 2;
    members.put(bytes, file.afterPool, at - file.afterPool);
    for (int left = file.number(file.fieldsAt); left > 0; left--) {
      int end = file.afterMember(at);
      members.putShort((short) (file.number(at) | Modifier.STATIC));
      members.put(bytes, at + 2, end - at - 2);
      at = end;
    }
    at = putMethods(at, fields, members);
    members.put(bytes, at, bytes.length - at);
    return ByteBuffer.allocate(file.afterPool + newConstants.position() + members.position())
        .put(bytes, 0, file.afterPool)
        .putShort(ClassFile.POOL_COUNT_AT, (short) constantCount)
        .put(newConstants.array(), 0, newConstants.position())
        .put(members.array(), 0, members.position())
        .array();
  }

  /** Returns where the old methods end. */
  private int putMethods(int countAt, Field[] fields, ByteBuffer out) {
    int newCountAt = out.position();
    out.putShort((short) 0);
    putMethod(Modifier.STATIC, "<clinit>", initialiser(fields), out);
    ByteBuffer callSuper = ByteBuffer.allocate(5).put(ALOAD_0).put(INVOKESPECIAL);
    callSuper.putShort(member(ClassFile.METHOD, file.superclass(), "<init>", "()V"));
    putMethod(0, "<init>", callSuper.put(RETURN), out);
    int count = 2;
    int at = countAt + 2;
    for (int left = file.number(countAt); left > 0; left--) {
      int end = file.afterMember(at);
      if (!isDropped(file.text(at + 2))) {
        out.put(readingStatics(at, end));
        count++;
      }
      at = end;
    }
    out.putShort(newCountAt, (short) count);
    return at;
  }

  private static boolean isDropped(String method) {
    boolean isDropped = false;
    for (String ending : DROPPED) {
      isDropped |= method.endsWith(ending);
    }
    return isDropped;
  }

  /**
   * A method with each read of a field changed to one of the same length, so that no jump moves.
   */
  private byte[] readingStatics(int from, int to) {
    byte[] method = Arrays.copyOfRange(file.bytes, from, to);
    for (int i = 0; i + 3 < method.length; i++) {
      if (method[i] == ALOAD_0 && method[i + 1] == GETFIELD && file.isOwnField(from + i + 2)) {
        method[i] = NOP;
        method[i + 1] = GETSTATIC;
      }
    }
    return method;
  }

  private ByteBuffer initialiser(Field[] fields) {
    ByteBuffer code = ByteBuffer.allocate(12 * fields.length + 1);
    short next =
        member(
            ClassFile.METHOD, type(RecordTemplate.class), "nextComponent", "()Ljava/lang/Object;");
    for (Field field : fields) {
      MethodType getter = MethodType.methodType(field.getType());
      String descriptor = getter.toMethodDescriptorString();
      short boxed = type(getter.wrap().returnType());
      code.put(INVOKESTATIC).putShort(next).put(CHECKCAST).putShort(boxed);
      if (field.getType().isPrimitive()) {
        String unbox = field.getType().getName() + "Value";
        code.put(INVOKEVIRTUAL).putShort(member(ClassFile.METHOD, boxed, unbox, descriptor));
      }
      code.put(PUTSTATIC);
      code.putShort(member(ClassFile.FIELD, file.own(), field.getName(), descriptor.substring(2)));
    }
    return code.put(RETURN);
  }

  /** Its one attribute is the code, with room for a double and {@code this}, and no handlers. */
  private void putMethod(int flags, String name, ByteBuffer code, ByteBuffer out) {
    out.putShort((short) flags).putShort(text(name)).putShort(text("()V")).putShort((short) 1);
    out.putShort(text("Code")).putInt(12 + code.position()).putShort((short) 2).putShort((short) 1);
    out.putInt(code.position()).put(code.array(), code.arrayOffset(), code.position()).putInt(0);
  }

  // Each of these adds a constant, and returns its index.

  private short member(int tag, short owner, String name, String descriptor) {
    return pair(tag, owner, pair(ClassFile.NAME_AND_TYPE, text(name), text(descriptor)));
  }

  private short pair(int tag, short first, short second) {
    newConstants.put((byte) tag).putShort(first).putShort(second);
    return (short) constantCount++;
  }

  private short type(Class<?> type) {
    short name = text(type.getName().replace('.', '/'));
    newConstants.put((byte) ClassFile.TYPE).putShort(name);
    return (short) constantCount++;
  }

  private short text(String text) {
    byte[] encoded = text.getBytes(UTF_8);
    newConstants.put((byte) ClassFile.TEXT).putShort((short) encoded.length).put(encoded);
    return (short) constantCount++;
  }
}
