package io.mrawk.jvm;

import java.io.IOException;
import java.io.InputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/**
 * The jar, where the launcher has made it the whole class path of Java 17 or later. A class loader
 * would search every module of the JDK before it, which slows each short run down.
 */
final class LauncherJar {
  static final boolean IS_CLASS_PATH = Boolean.getBoolean("mrawk.sole.jar");

  private static final String UNLOWERED = "META-INF/versions/17";

  private static @Nullable ZipFile jar;

  private LauncherJar() {}

  /** As {@link Class#getResourceAsStream}, for the file of a class. */
  static synchronized @Nullable InputStream open(String name) throws IOException {
    if (jar == null) {
      jar = new ZipFile(System.getProperty("java.class.path"));
    }
    ZipEntry entry = jar.getEntry(UNLOWERED + name);
    return entry == null ? null : jar.getInputStream(entry);
  }
}
