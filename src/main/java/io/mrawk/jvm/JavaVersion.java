package io.mrawk.jvm;

/** The release of the running JVM. */
final class JavaVersion {
  /** Such as 17, or 8 for the version 1.8. */
  static final int FEATURE =
      Integer.parseInt(System.getProperty("java.specification.version").replace("1.", ""));

  private JavaVersion() {}
}
