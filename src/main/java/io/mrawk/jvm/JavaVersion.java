package io.mrawk.jvm;

/** The release of the running JVM. */
final class JavaVersion {
  /** Such as 8 or 17. */
  static final int FEATURE = parse(System.getProperty("java.specification.version"));

  private JavaVersion() {}

  private static int parse(String version) {
    return Integer.parseInt(version.startsWith("1.") ? version.substring(2) : version);
  }
}
