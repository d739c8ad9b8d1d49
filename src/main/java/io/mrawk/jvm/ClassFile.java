package io.mrawk.jvm;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** As much of a class file as it takes to copy the class, or to list what it needs of others. */
public final class ClassFile {
  /** A field or a method, whose descriptor starts with a bracket. The owner's name has slashes. */
  public record Member(String owner, String name, String descriptor) {}

  static final int POOL_COUNT_AT = 8;

  // The tags of constants.
  static final int TEXT = 1;
  static final int TYPE = 7;
  static final int FIELD = 9;
  static final int METHOD = 10;
  static final int NAME_AND_TYPE = 12;
  private static final int LONG = 5;
  private static final int DOUBLE = 6;
  private static final int INTERFACE_METHOD = 11;

  /** The size of each kind of constant but text, by its tag. */
  private static final int[] SIZES = {
    0, 0, 0, 5, 5, 9, 9, 3, 3, 5, 5, 5, 5, 0, 0, 4, 3, 5, 5, 3, 3
  };

  /** Whether the launcher has made the jar the whole class path of Java 17 or later. */
  private static final boolean IS_SOLE_JAR = Boolean.getBoolean("mrawk.sole.jar");

  private static @Nullable ZipFile soleJar;

  final byte[] bytes;

  /** Where each constant starts; 0 for an index that is not used. */
  private final int[] constants;

  final int afterPool;
  final int fieldsAt;

  private ClassFile(byte[] bytes) {
    this.bytes = bytes;
    constants = new int[number(POOL_COUNT_AT)];
    int at = POOL_COUNT_AT + 2;
    int index = 1;
    while (index < constants.length) {
      int tag = bytes[at];
      constants[index] = at;
      at += tag == TEXT ? 3 + number(at + 1) : SIZES[tag];
      index += tag == LONG || tag == DOUBLE ? 2 : 1;
    }
    afterPool = at;
    // Flags, the class and its superclass come before the interfaces.
    fieldsAt = at + 8 + 2 * number(at + 6);
  }

  /** The file from which a class was loaded. */
  public static ClassFile of(Class<?> type) throws IOException {
    String name = "/" + type.getName().replace('.', '/') + ".class";
    try (InputStream in = IS_SOLE_JAR ? openInSoleJar(name) : type.getResourceAsStream(name)) {
      if (in == null) {
        throw new FileNotFoundException(name);
      }
      return new ClassFile(in.readAllBytes());
    }
  }

  /** A class loader would search every module of the JDK first, which slows a short run down. */
  private static synchronized @Nullable InputStream openInSoleJar(String name) throws IOException {
    soleJar = soleJar == null ? new ZipFile(System.getProperty("java.class.path")) : soleJar;
    ZipEntry entry = soleJar.getEntry("META-INF/versions/17" + name);
    return entry == null ? null : soleJar.getInputStream(entry);
  }

  /** The fields that are not static, in the order of their declaration. */
  List<String> instanceFields() {
    List<String> names = new ArrayList<>();
    int at = fieldsAt + 2;
    for (int left = number(fieldsAt); left > 0; left--) {
      if (!Modifier.isStatic(number(at))) {
        names.add(text(at + 2));
      }
      at = afterMember(at);
    }
    return names;
  }

  /** The index of the constant for this class. */
  short own() {
    return (short) number(afterPool + 2);
  }

  short superclass() {
    return (short) number(afterPool + 4);
  }

  /** Whether the number at a position is the index of a field of this class. */
  boolean isOwnField(int indexAt) {
    int at = number(indexAt) < constants.length ? constants[number(indexAt)] : 0;
    return bytes[at] == FIELD && number(at + 1) == own();
  }

  /** Every field and method that the class's code names. */
  public List<Member> references() {
    List<Member> members = new ArrayList<>();
    for (int at : constants) {
      if (at > 0 && bytes[at] >= FIELD && bytes[at] <= INTERFACE_METHOD) {
        int owner = constants[number(at + 1)];
        int nameAndType = constants[number(at + 3)];
        members.add(new Member(text(owner + 1), text(nameAndType + 1), text(nameAndType + 3)));
      }
    }
    return members;
  }

  /** A field or method is its flags, name and descriptor, and then its attributes. */
  int afterMember(int start) {
    int at = start + 8;
    for (int left = number(start + 6); left > 0; left--) {
      at += 6 + (number(at + 2) << Short.SIZE | number(at + 4));
    }
    return at;
  }

  /** The text whose index stands at a position. */
  String text(int indexAt) {
    int at = constants[number(indexAt)];
    return new String(bytes, at + 3, number(at + 1), UTF_8);
  }

  int number(int at) {
    return Byte.toUnsignedInt(bytes[at]) << Byte.SIZE | Byte.toUnsignedInt(bytes[at + 1]);
  }
}
